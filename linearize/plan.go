package linearize

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/sqltext"
	"flux/internal/store"
)

const (
	rawPrefix      = "raw_"
	documentColumn = "_document_id"
)

// node is a model in its place among the others.
type node struct {
	Model
	tokens  []sqltext.Token
	plain   string // its SQL without comments or layout, from whatever folder it runs
	isGiven bool
	broken  error // why a user's model cannot run

	inputs  []string // the names that its own SQL reads
	parents []*node  // those that are models

	// What its query is made of, once its views and steps are spelled out.
	steps  []*node // each after those that it reads
	tables []*node
	ledger []string // raw views, and relations of the ledger
	files  []string
	macros []*store.Macro

	readers     []*node  // the stored models that have it among their tables
	families    []string // the raw families that it depends on, at any distance
	fingerprint string   // of all that decides its rows, but the data
	target      int64    // the newest delivery that it should reflect
	built       store.Built
}

// plan is every model, each after its parents.
type plan struct {
	flux     *catalog.Catalog
	nodes    []*node
	byName   map[string]*node
	changes  map[string]int64 // the newest of each family
	families []string
	refused  []error       // files that cannot be given a table
	obsolete []store.Built // drafts of a killed run, and built-in models of another release
	absent   []store.Built // the user's tables whose model is not among the run's
	gone     []store.Built // those of them whose model is known to be gone
}

func newPlan(ctx context.Context, db *store.DB, opts Options) (p *plan, err error) {
	p = &plan{byName: map[string]*node{}, flux: opts.Catalog}
	if p.flux == nil {
		p.flux = catalog.Builtin()
	}
	if p.changes, err = store.NewestChanges(ctx, db); err != nil {
		return nil, err
	}
	p.families = sortedSet(slices.AppendSeq(p.flux.Families(), maps.Keys(p.changes)))

	models := slices.Clone(builtin().models)
	for _, model := range models {
		p.byName[model.Name] = &node{Model: model}
	}
	for _, file := range opts.User {
		model, err := parseUserModel(file, models)
		if p.isKnown(model.Name) {
			p.refused = append(p.refused, err)
			continue
		}
		models, p.byName[model.Name] = append(models, model), &node{Model: model, broken: err}
	}
	for name, rows := range opts.Given {
		if n := p.byName[name]; n != nil {
			n.SQL, n.Kind, n.rules, n.Key, n.days, n.cut, n.isGiven = rows, kindTable, nil, nil, nil, "", true
		}
	}
	if err := p.recall(ctx, db, opts); err != nil {
		return nil, err
	}
	for _, model := range models {
		if err := p.readInputs(ctx, db, p.byName[model.Name], opts.Folder); err != nil {
			return nil, err
		}
	}
	for _, model := range models {
		p.place(p.byName[model.Name], nil)
	}
	return p, nil
}

func (p *plan) isKnown(name string) bool {
	family, isRaw := strings.CutPrefix(name, rawPrefix)
	return p.byName[name] != nil || store.Relation(name) != "" || isRaw && slices.Contains(p.families, family)
}

// recall gives each model what the database holds of it.
func (p *plan) recall(ctx context.Context, db *store.DB, opts Options) error {
	all, err := store.AllBuilt(ctx, db)
	for _, built := range all {
		n := p.byName[built.Name]
		switch {
		case n != nil && n.schema == built.Schema && n.schema == store.User && built.Fingerprint == "":
			n.broken = fault.Usage.Errorf("%s: %s exists, and no model made it", n.path, n.table()).Hint("rename the file, or drop that %s", built.Object)
		case n != nil && n.schema == built.Schema && n.Kind != kindStep:
			n.built = built
		case strings.HasPrefix(built.Name, draftPrefix), built.Fingerprint != "" && (built.Schema != store.User || n != nil && n.Kind == kindStep):
			p.obsolete = append(p.obsolete, built)
		case n == nil && built.Fingerprint != "":
			if p.absent = append(p.absent, built); opts.isGone(built) {
				p.gone = append(p.gone, built)
			}
		}
	}
	return err
}

// readInputs finds what a model's own SQL reads and calls.
func (p *plan) readInputs(ctx context.Context, q store.Querier, n *node, folder string) error {
	var found []reference
	if n.schema == store.User && n.broken == nil {
		var err error
		if found, err = references(ctx, q, &n.Model); fault.ExitCode(err) == int(fault.Usage) {
			n.broken = err
		} else if err != nil {
			return err
		}
	}
	for _, ref := range found {
		switch {
		case ref.isFile:
			n.files = append(n.files, ref.name)
		case p.isKnown(ref.name):
			n.inputs = append(n.inputs, ref.name)
		default:
			n.broken = cmp.Or(n.broken, p.suggest(fault.Usage.Errorf("%s:%d: unknown table %q", n.path, n.line(ref.offset), ref.name), ref.name))
		}
	}
	if n.schema == store.User {
		n.SQL = sqltext.GuardWindows(n.SQL)
	}
	n.tokens = sqltext.Tokens(n.SQL)
	if n.plain = sqltext.Plain(n.tokens); len(n.files) > 0 {
		n.SQL = withPathsIn(folder, n.SQL, n.files)
		n.tokens = sqltext.Tokens(n.SQL)
		for i, file := range n.files {
			n.files[i] = inFolder(folder, file)
		}
	}
	n.macros = Macros().CalledBy(slices.Concat(n.tokens, sqltext.Tokens(n.conditions())))
	var named []string
	if n.schema != store.User {
		named = namedAfterFrom(n.tokens)
	}
	for _, macro := range n.macros {
		named = append(named, namedAfterFrom(macro.Tokens)...)
	}
	n.inputs = sortedSet(append(n.inputs, slices.DeleteFunc(named, func(name string) bool {
		return !p.isKnown(name) || p.byName[name] != nil && p.byName[name].schema == store.User
	})...))
	return nil
}

// place appends a model to the plan after all that it reads. waiting are the
// models that need it.
func (p *plan) place(n *node, waiting []string) {
	if n.fingerprint != "" {
		return
	}
	waiting = append(waiting, n.Name)
	for _, name := range n.inputs {
		switch parent := p.byName[name]; {
		case slices.Contains(waiting, name):
			n.broken = fault.Usage.Errorf("%s: the models read each other in a circle: %s → %s", n.path, strings.Join(waiting, " → "), name).
				Hint("remove one of these references")
		case parent != nil:
			p.place(parent, waiting)
			n.take(parent)
		case strings.HasPrefix(name, rawPrefix):
			n.ledger, n.families = append(n.ledger, name), append(n.families, strings.TrimPrefix(name, rawPrefix))
		case name == store.Documents:
			n.ledger = append(n.ledger, name)
		default:
			n.ledger, n.families = append(n.ledger, name), append(n.families, p.families...)
		}
	}
	n.ledger, n.families = sortedSet(n.ledger), sortedSet(n.families)
	for _, family := range n.families {
		n.target = max(n.target, p.changes[family])
	}
	if n.Kind == kindView && len(n.macros)+len(n.files) > 0 { // other DuckDB clients have neither
		n.Kind = kindTable
	}
	if n.isStored() {
		for _, table := range n.tables {
			table.readers = append(table.readers, n)
		}
	}
	n.broken = cmp.Or(n.broken, n.checkDocumentInputs())
	n.fingerprint = n.digest()
	p.nodes = append(p.nodes, n)
}

// take makes a model one of the parents.
func (n *node) take(parent *node) {
	n.parents, n.families = append(n.parents, parent), append(n.families, parent.families...)
	if parent.isStored() {
		n.tables = union(n.tables, parent)
		return
	}
	n.steps, n.tables = union(union(n.steps, parent.steps...), parent), union(n.tables, parent.tables...)
	n.ledger, n.files, n.macros = append(n.ledger, parent.ledger...), union(n.files, parent.files...), union(n.macros, parent.macros...)
}

func (n *node) checkDocumentInputs() error {
	for _, name := range n.inputs {
		i := slices.IndexFunc(n.parents, func(parent *node) bool { return parent.Name == name })
		if n.Kind == kindDocument && (i >= 0 && n.parents[i].Kind != kindDocument && !n.parents[i].isGiven || name != store.Documents && store.Relation(name) != "") {
			return fault.Usage.Errorf("%s:1: a document model cannot read %s, whose rows depend on several documents", n.path, name).
				Hint("make it `kind: keyed` or `kind: table`")
		}
	}
	return nil
}

// digest leaves out comments and layout, and the macros that the model does not call.
func (n *node) digest() string {
	texts := []string{n.plain, fmt.Sprint(n.Kind, n.By, n.Key, n.days, n.cut)}
	for _, r := range n.rules {
		texts = append(texts, fmt.Sprint(r.condition, r.blocking))
	}
	for _, macro := range n.macros {
		texts = append(texts, macro.Plain)
	}
	for _, parent := range n.parents {
		texts = append(texts, parent.fingerprint)
	}
	return digest(texts...)
}

func (p *plan) suggest(err *fault.Error, typed string) error {
	known := slices.Concat(slices.Collect(maps.Keys(p.byName)), store.Relations())
	for _, family := range p.families {
		known = append(known, family, rawPrefix+family)
	}
	if meant := fault.Closest(typed, sortedSet(known)); meant != "" {
		return err.Hint("did you mean %s?", meant)
	}
	return err.Hint("`flux tables` lists the tables")
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// union appends the items that a list lacks.
func union[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

func containsAll(set, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(set, name) })
}
