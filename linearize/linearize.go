// Package linearize runs the SQL models that turn landed documents into typed
// tables. It works offline, and a table is checked, then published whole or not at all.
package linearize

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
)

// Options says what to bring up to date.
type Options struct {
	Select    []string              // flux or table names; none means all
	Full      bool                  // rebuild from the landed documents
	Given     map[string]string     // for a test: queries that stand in for some models, by name
	OnlyParse bool                  // run only the models that read raw documents
	User      []File                // the user's models
	Folder    string                // where their relative paths start
	Catalog   *catalog.Catalog      // nil for the built-in flux
	Progress  func(done, total int) // in models; may be nil

	HasModelsFolder bool // User has all of its files
	HasSettings     bool // User has all the datasets of flux.yaml
	Prune           bool // drop the tables whose model is gone
}

// engine is one run over a plan.
type engine struct {
	*plan
	db       *store.DB
	full     bool
	selected map[*node]bool
	outcomes map[*node]*outcome
	slots    *semaphore.Weighted // models and batches at work, which bounds memory
	failed   []store.FailedCheck // before this run
	stuck    map[string][]string // by model, the documents that it failed on

	ledgerVersions map[string]func() (string, error)
	documents      func() (string, error) // a copy of the ledger's, which is costly to read
	redelivered    func() (bool, error)
}

// outcome is what became of one model.
type outcome struct {
	done    chan struct{}
	before  store.Built
	blocked bool // it, or a model that it reads, could not be built
	fed     bool // this run wrote to a table that it reads
	ran     bool // its rows were computed, in whole or in part
	err     error
	// changes names a table of the groups and days whose rows this run changed.
	// It is empty if none changed, or if they were not listed.
	changes string
	clock   stopwatch

	table      *Table
	findings   []Finding
	badValues  []BadValue
	unmodelled []Unmodelled
}

// Run brings tables up to date. A model that fails, or fails a blocking check,
// leaves its table and those built on it as they were; the others go on. What
// the checks and conversions found is in the report, not in the error.
func Run(ctx context.Context, db *store.DB, opts Options) (Report, error) {
	report := NewReport()
	report.Threads = db.Threads
	e, err := newEngine(ctx, db, opts)
	if err != nil {
		return report, err
	}
	if err := e.prepare(ctx, opts); err != nil {
		return report, err
	}
	report.addGone(e.gone, opts.Prune)
	var group sync.WaitGroup
	var counting sync.Mutex
	done := 0
	for _, n := range e.nodes {
		group.Go(func() {
			defer close(e.outcomes[n].done)
			e.update(ctx, n)
			counting.Lock()
			defer counting.Unlock()
			if done++; opts.Progress != nil {
				opts.Progress(done, len(e.nodes))
			}
		})
	}
	group.Wait()

	errs := e.refused
	for _, n := range e.nodes {
		report.add(n, e.outcomes[n])
		errs = append(errs, e.outcomes[n].err)
	}
	slices.SortFunc(report.Tables, func(a, b Table) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(report.Models, func(a, b Timing) int { return cmp.Or(cmp.Compare(b.Seconds, a.Seconds), cmp.Compare(a.Name, b.Name)) })
	slices.Sort(report.Views)
	if err := cmp.Or(e.dropScratch(ctx), ctx.Err()); err != nil {
		return report, err
	}
	return report, errors.Join(append(errs, e.finish(ctx))...)
}

func newEngine(ctx context.Context, db *store.DB, opts Options) (*engine, error) {
	p, err := newPlan(ctx, db, opts)
	if err != nil {
		return nil, err
	}
	e := &engine{plan: p, db: db, full: opts.Full, outcomes: map[*node]*outcome{}, slots: semaphore.NewWeighted(int64(db.Threads))}
	if e.selected, err = p.selection(opts); err != nil {
		return nil, err
	}
	if e.failed, err = store.FailedChecks(ctx, db); err != nil {
		return nil, err
	}
	if e.stuck, err = store.Unmodelled(ctx, db); err != nil {
		return nil, err
	}
	through := int64(1 << 62)
	for _, n := range p.nodes {
		e.outcomes[n] = &outcome{done: make(chan struct{}), before: n.built}
		if n.built.Through < n.target {
			through = min(through, n.built.Through)
		}
	}
	e.ledgerVersions = map[string]func() (string, error){}
	for _, name := range store.Relations() {
		e.ledgerVersions[name] = sync.OnceValues(func() (string, error) { return store.RelationVersion(ctx, db, name) })
	}
	e.redelivered = sync.OnceValues(func() (bool, error) { return store.RedeliveredSince(ctx, db, through) })
	e.documents = sync.OnceValues(func() (string, error) {
		table := scratch(store.Documents, "")
		return table, store.Exec(ctx, db, "create or replace table "+table+" as from "+store.Relation(store.Documents))
	})
	return e, nil
}

// prepare clears the way for the models.
func (e *engine) prepare(ctx context.Context, opts Options) error {
	for _, built := range e.obsolete {
		if err := store.Exec(ctx, e.db, built.Drop()); err != nil {
			return err
		}
	}
	if err := e.settleGone(ctx, opts); err != nil {
		return err
	}
	return store.EnsureRawViews(ctx, e.db, e.families)
}

// update does the least work that leaves a table current or, if it is not
// wanted or cannot be built, at least present.
func (e *engine) update(ctx context.Context, n *node) {
	out := e.outcomes[n]
	e.awaitInputs(n)
	if n.broken != nil {
		out.err, out.blocked = n.broken, true
		return
	}
	if n.Kind == kindStep {
		return
	}
	err := e.inSlot(ctx, n, func() error { return e.updateStored(ctx, n) })
	if err != nil && !out.blocked {
		out.err = n.explain(err)
	}
	out.blocked = out.blocked || err != nil || blocking(out.findings)
}

func (e *engine) awaitInputs(n *node) {
	out := e.outcomes[n]
	for _, parent := range n.parents {
		theirs := e.outcomes[parent]
		<-theirs.done
		out.blocked = out.blocked || theirs.blocked
		out.fed = out.fed || theirs.table != nil || theirs.fed && !parent.isStored()
	}
	if slices.Contains(n.ledger, store.BadValues) {
		for _, other := range e.nodes {
			if other.Kind == kindDocument {
				<-e.outcomes[other].done
			}
		}
	}
}

// finish records in one go what needed no rows written.
func (e *engine) finish(ctx context.Context) error {
	var moved []store.Built
	whole := true
	for _, n := range e.nodes {
		out := e.outcomes[n]
		hasMoved := n.built.Seen != out.before.Seen || n.built.Through != out.before.Through || n.built.Version != out.before.Version
		if out.table == nil && n.built.Name != "" && hasMoved {
			moved = append(moved, n.built)
		}
		whole = whole && (n.schema == store.User || n.Kind == kindStep || n.built.Fingerprint == n.fingerprint)
		if err := e.recordFailure(ctx, n); err != nil {
			return err
		}
	}
	if len(moved) > 0 {
		if err := store.Exec(ctx, e.db, store.RecordProgress(moved...)); err != nil {
			return err
		}
	}
	if release := Release(); whole && e.db.BuiltBy() != release {
		return e.db.RecordBuiltBy(ctx, release)
	}
	return nil
}

// recordFailure keeps for `flux audit` why a model could not run, until it can.
func (e *engine) recordFailure(ctx context.Context, n *node) error {
	const prefix = "cannot be built: "
	kept := slices.DeleteFunc(slices.Clone(e.failed), func(c store.FailedCheck) bool { return c.Model != n.Name })
	old := slices.IndexFunc(kept, func(c store.FailedCheck) bool { return strings.HasPrefix(c.Text, n.Name+" "+prefix) })
	out := e.outcomes[n]
	if out.err == nil && (old < 0 || out.blocked || out.table != nil) {
		return nil
	}
	if old >= 0 {
		kept = slices.Delete(kept, old, old+1)
	}
	if out.err != nil {
		kept = append(kept, store.FailedCheck{Text: n.Name + " " + prefix + fault.Local(out.err.Error()), Blocking: true})
	}
	return store.RecordFailedChecks(ctx, e.db, n.Name, kept)
}

// scratch names a table that lasts no longer than the run.
func scratch(role, model string) string { return "memory.main." + store.Ident("_"+role+"_"+model) }

func (e *engine) dropScratch(ctx context.Context) error {
	if !slices.ContainsFunc(e.nodes, func(n *node) bool { return e.outcomes[n].table != nil || e.outcomes[n].blocked }) {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	tables, err := store.Column[string](ctx, e.db, "select table_name from duckdb_tables() where database_name = 'memory' and starts_with(table_name, '_')")
	if err != nil || len(tables) == 0 {
		return err
	}
	return store.Exec(ctx, e.db, "begin;"+joinEach(tables, ";", func(table string) string { return "drop table memory.main." + store.Ident(table) })+";commit")
}
