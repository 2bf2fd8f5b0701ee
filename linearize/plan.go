package linearize

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
)

const (
	rawPrefix      = "raw_"
	documentColumn = "_document_id"
)

// ledgerInputs are the ledger's relations that a model may read. The value
// tells whether it changes with any delivery. `documents` does not: a model
// looks up in it only the documents of its other inputs.
var ledgerInputs = map[string]bool{"documents": false, "deliveries": true, "archives": true, "faults": true}

// node is a model in its place among the others.
type node struct {
	Model
	inputs      []string // every name that it reads
	parents     []*node  // the inputs that are models
	families    []string // the raw families that it depends on, at any distance
	fingerprint string   // of its own text, then of all that it depends on
	target      int64    // the newest delivery that it should reflect
	state       state
	added       string // a table of the few rows that this run has given it, if any
}

// state is what the database remembers of a model. It is zero if the table is absent.
type state struct {
	schema, name string
	object       string // table or view
	fingerprint  string // empty if it was not made by a model
	inputs       string
	builtThrough int64
}

// plan is every model, each after its parents.
type plan struct {
	nodes    []*node
	byName   map[string]*node
	families []string
	macros   []File
	drafts   []string // left by a run that was killed
}

func newPlan(ctx context.Context, db *store.DB, user []File, flux *catalog.Catalog) (*plan, error) {
	models, err := Models(user)
	if err != nil {
		return nil, err
	}
	fields := func(s *state) []any {
		return []any{&s.schema, &s.name, &s.object, &s.fingerprint, &s.inputs, &s.builtThrough}
	}
	states, err := store.Select(ctx, db, fields, `
		select schema_name, name, object, coalesce(fingerprint, ''), coalesce(array_to_string(inputs, ' '), ''), coalesce(built_through, 0)
		from (
			select database_name, schema_name, table_name as name, 'table' as object from duckdb_tables()
			union all select database_name, schema_name, view_name, 'view' from duckdb_views()
		)
		left join flux_private.models using (schema_name, name)
		where database_name = current_database()`)
	if err != nil {
		return nil, err
	}
	changes, err := newestChanges(ctx, db)
	if err != nil {
		return nil, err
	}

	p := &plan{byName: map[string]*node{}, macros: macros(), families: slices.Collect(maps.Keys(changes))}
	for _, entry := range flux.Entries() {
		p.families = append(p.families, entry.Family)
	}
	p.families = sortedSet(p.families)
	shared := embedded("columns.txt")[0].SQL
	for _, file := range p.macros {
		shared += file.SQL
	}
	shared = digest(shared)
	for _, model := range models {
		p.byName[model.Name] = &node{Model: model, fingerprint: digest(shared, model.SQL)}
	}
	for _, s := range states {
		if strings.HasPrefix(s.name, draftPrefix) {
			p.drafts = append(p.drafts, s.schema+"."+store.Ident(s.name))
		}
		if n := p.byName[s.name]; n != nil && n.schema == s.schema {
			if n.state = s; s.fingerprint == "" && n.schema == schemaUser {
				return nil, fault.Usage.Errorf("%s: %s exists, and no model made it", n.path, n.table()).Hint("rename the file, or drop that %s", s.object)
			}
		}
	}
	unread := make([]error, len(models))
	var reading errgroup.Group
	reading.SetLimit(db.Threads)
	for i, model := range models {
		reading.Go(func() error { unread[i] = p.readInputs(ctx, db, p.byName[model.Name]); return unread[i] })
	}
	if reading.Wait() != nil {
		return nil, cmp.Or(unread...) // the same one each time
	}
	for _, model := range models {
		if err := p.place(p.byName[model.Name], nil); err != nil {
			return nil, err
		}
	}
	for _, n := range p.nodes {
		for _, family := range n.families {
			n.target = max(n.target, changes[family])
		}
	}
	return p, nil
}

// macros returns the macro files, the conversions first since others build on them.
func macros() []File {
	const first = "macros/convert.sql"
	return append(embedded(first), slices.DeleteFunc(embedded("macros/*.sql"), func(f File) bool { return strings.HasSuffix(f.Path, first) })...)
}

func newestChanges(ctx context.Context, q store.Querier) (map[string]int64, error) {
	type newest struct {
		family string
		change int64
	}
	rows, err := store.Select(ctx, q, func(n *newest) []any { return []any{&n.family, &n.change} },
		"select family, max(change) from flux_private.deliveries group by family")
	changes := map[string]int64{}
	for _, row := range rows {
		changes[row.family] = row.change
	}
	return changes, err
}

// place appends a model to the plan after all that it reads. waiting are the
// models that need it.
func (p *plan) place(n *node, waiting []string) error {
	if slices.Contains(p.nodes, n) {
		return nil
	}
	if slices.Contains(waiting, n.Name) {
		return fault.Usage.Errorf("%s: the models read each other in a circle: %s → %s", n.path, strings.Join(waiting, " → "), n.Name).
			Hint("remove one of these references")
	}
	lineage := []string{n.fingerprint}
	for _, name := range n.inputs {
		parent := p.byName[name]
		switch {
		case parent != nil:
			if err := p.place(parent, append(waiting, n.Name)); err != nil {
				return err
			}
			n.parents = append(n.parents, parent)
			n.families = append(n.families, parent.families...)
			lineage = append(lineage, parent.fingerprint)
		case ledgerInputs[name]:
			n.families = append(n.families, p.families...)
		case strings.HasPrefix(name, rawPrefix):
			n.families = append(n.families, strings.TrimPrefix(name, rawPrefix))
		}
		if n.Kind == kindDocument && (ledgerInputs[name] || parent != nil && parent.Kind != kindDocument) {
			return fault.Usage.Errorf("%s:1: a document model cannot read %s, whose rows depend on several documents", n.path, name).
				Hint("make it `kind: keyed` or `kind: table`")
		}
	}
	n.families = sortedSet(n.families)
	n.fingerprint += digest(lineage...)
	p.nodes = append(p.nodes, n)
	return nil
}

// readInputs fills n.inputs, without parsing a built-in model that has not changed.
func (p *plan) readInputs(ctx context.Context, q store.Querier, n *node) error {
	if n.schema != schemaUser && strings.HasPrefix(n.state.fingerprint, n.fingerprint) {
		n.inputs = strings.Fields(n.state.inputs)
		return nil
	}
	found, err := references(ctx, q, &n.Model)
	if err != nil {
		return err
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(p.byName)), maps.Keys(ledgerInputs))
	for _, family := range p.families {
		known = append(known, rawPrefix+family)
	}
	for _, ref := range found {
		if !slices.Contains(known, ref.name) {
			return suggest(fault.Usage.Errorf("%s:%d: unknown table %q", n.path, n.line(ref.offset), ref.name), ref.name, known)
		}
		n.inputs = append(n.inputs, ref.name)
	}
	n.inputs = sortedSet(n.inputs)
	return nil
}

// selection returns the models to bring up to date for these flux and table
// names: all of them if there is none.
func (p *plan) selection(names []string, flux *catalog.Catalog) (map[*node]bool, error) {
	selected := map[*node]bool{}
	var withParents func(*node)
	withParents = func(n *node) {
		selected[n] = true
		for _, parent := range n.parents {
			withParents(parent)
		}
	}
	for _, name := range names {
		lower := strings.ToLower(name)
		table := p.byName[lower[strings.LastIndex(lower, ".")+1:]]
		entry, isFlux := flux.Lookup(name)
		if table == nil && !isFlux {
			return nil, suggest(fault.Usage.Errorf("%q is neither a flux nor a table", name), name, slices.AppendSeq(slices.Clone(p.families), maps.Keys(p.byName)))
		}
		for _, n := range p.nodes {
			// A view needs no work, and must not draw in the other flux that it reads.
			if n == table || isFlux && slices.Contains(n.families, entry.Family) && !n.isView() {
				withParents(n)
			}
		}
	}
	for _, n := range p.nodes {
		if changed := n.state.name != "" && n.state.fingerprint != n.fingerprint; len(names) == 0 || changed && !n.isView() {
			withParents(n)
		}
	}
	return selected, nil
}

func suggest(err *fault.Error, typed string, known []string) error {
	if meant := fault.Closest(typed, sortedSet(known)); meant != "" {
		return err.Hint("did you mean %s?", meant)
	}
	return err.Hint("`flux tables` lists the tables")
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:8])
}
