// Package linearize runs the SQL models that turn landed documents into typed
// tables. It works offline, and a table is published whole or not at all.
package linearize

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"flux/internal/catalog"
	"flux/internal/store"
)

// Options says what to bring up to date.
type Options struct {
	Select  []string         // flux or table names; none means all
	Full    bool             // rebuild from the landed documents
	User    []File           // the user's models
	Catalog *catalog.Catalog // nil for the built-in flux
}

// engine is one run over a plan.
type engine struct {
	db       *store.DB
	full     bool
	glossary []comment
	slots    *semaphore.Weighted // queries at work, which bounds memory
}

// Run brings tables up to date. A model that fails, or fails a blocking check,
// leaves its table and those built on it as they were; the others go on. What
// the checks and conversions found is in the report, not in the error.
func Run(ctx context.Context, db *store.DB, opts Options) (Report, error) {
	report := newReport()
	flux := cmp.Or(opts.Catalog, catalog.Builtin())
	p, err := newPlan(ctx, db, opts.User, flux)
	if err != nil {
		return report, err
	}
	selected, err := p.selection(opts.Select, flux)
	if err != nil {
		return report, err
	}
	if err := prepare(ctx, db, p); err != nil {
		return report, err
	}

	e := &engine{db: db, full: opts.Full, glossary: glossary(), slots: semaphore.NewWeighted(int64(db.Threads))}
	outcomes := map[*node]*outcome{}
	for _, n := range p.nodes {
		outcomes[n] = &outcome{done: make(chan struct{})}
	}
	var group sync.WaitGroup
	for i, n := range p.nodes {
		group.Go(func() {
			out := outcomes[n]
			defer close(out.done)
			inputsCurrent := true
			for _, earlier := range p.nodes[:i] {
				// Any document model may add to the ledger's faults.
				if parent := slices.Contains(n.parents, earlier); parent || earlier.Kind == kindDocument && slices.Contains(n.inputs, "faults") {
					<-outcomes[earlier].done
					inputsCurrent = inputsCurrent && outcomes[earlier].current
					out.blocked = out.blocked || parent && outcomes[earlier].blocked
					out.fed = out.fed || parent && (outcomes[earlier].fed || outcomes[earlier].table != nil)
				}
			}
			e.update(ctx, n, inputsCurrent && (selected[n] || n.isView() || n.target == 0), out)
		})
	}
	group.Wait()

	var errs []error
	var caughtUp []*node
	var scratch []string
	for _, n := range p.nodes {
		scratch = append(scratch, n.added)
		out := outcomes[n]
		report.add(n, out)
		errs = append(errs, out.err)
		if n.isView() && out.current && n.state.builtThrough != n.target {
			caughtUp = append(caughtUp, n)
		}
	}
	errs = append(errs, e.drop(ctx, scratch))
	slices.SortFunc(report.Tables, func(a, b Table) int { return cmp.Compare(a.Name, b.Name) })
	slices.Sort(report.Views)
	if ctx.Err() != nil {
		return report, ctx.Err()
	}
	return report, errors.Join(append(errs, markCurrent(ctx, db, caughtUp))...)
}

// outcome is what became of one model.
type outcome struct {
	done    chan struct{}
	current bool // it reflects every delivery
	blocked bool // it, or a model that it reads, could not be built
	fed     bool // this run wrote to a table that it reads, at any distance
	err     error

	table     *Table
	findings  []Finding
	badValues []BadValue
}

// update does the least work that leaves a table current or, if it is not
// wanted or cannot be built, at least present.
func (e *engine) update(ctx context.Context, n *node, wanted bool, out *outcome) {
	changed := n.state.fingerprint != n.fingerprint
	var err error
	switch {
	case n.isView():
		err = e.updateView(ctx, n, wanted, out)
	case !wanted:
		out.current = !changed && n.state.builtThrough >= n.target
	case changed || e.full || n.state.builtThrough < n.target:
		err = e.build(ctx, n, !changed && !e.full && n.state.builtThrough > 0, out)
	default:
		out.current = true
	}
	if !n.isView() && !out.current && n.state.name == "" && err == nil {
		err = e.createEmpty(ctx, n)
	}
	if err != nil && !out.blocked {
		out.err = n.explain(err)
	}
	out.blocked = out.blocked || err != nil
}

// prepare makes what models stand on, and clears what a killed run left.
func prepare(ctx context.Context, db *store.DB, p *plan) error {
	return db.Tx(ctx, func(conn *sql.Conn) error {
		var statements []string
		for _, draft := range p.drafts {
			statements = append(statements, "drop table "+draft)
		}
		if slices.ContainsFunc(p.nodes, func(n *node) bool { return n.state.fingerprint != n.fingerprint }) {
			for _, file := range p.macros {
				statements = append(statements, createMacro.ReplaceAllString(file.SQL, "create or replace macro "))
			}
		}
		if err := store.Exec(ctx, conn, statements...); err != nil {
			return err
		}
		return store.EnsureRawViews(ctx, conn, p.families)
	})
}
