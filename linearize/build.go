package linearize

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"flux/internal/fault"
	"flux/internal/store"
)

// draftPrefix marks a table that is being rebuilt aside.
const draftPrefix = "_draft_"

// updateStored is update for a model that has a table or a view. The caller holds a slot.
func (e *engine) updateStored(ctx context.Context, n *node) error {
	out := e.outcomes[n]
	what, err := e.news(n)
	if err != nil {
		return err
	}
	wanted := e.selected[n] && !out.blocked
	redefined := n.built.Fingerprint != n.fingerprint
	if !what.any() && e.wasBlocked(n) { // its check fails until it has been seen to pass
		what.unknown = true
	}
	switch {
	case n.Kind == kindView:
		err = e.updateView(ctx, n, what, wanted)
	case !wanted:
	case redefined, e.full, what.any():
		out.ran = true
		err = e.build(ctx, n, what, redefined || e.full)
	}
	if wanted && err == nil && !blocking(out.findings) {
		n.built.Through = n.through()
	}
	if n.built.Name == "" && n.Kind != kindView {
		err = cmp.Or(err, e.createEmpty(ctx, n, store.Built{}))
	}
	if err == nil && n.built.Fingerprint == n.fingerprint && n.built.Comments != n.commentsDigest() {
		err = e.db.Tx(ctx, func(conn *sql.Conn) error { return e.record(ctx, conn, n, n.built) })
	}
	return err
}

// build writes a table's new rows to a draft, a commit per batch so that memory
// stays bounded. They are then checked and published.
func (e *engine) build(ctx context.Context, n *node, what news, anew bool) error {
	if n.hasNoInput() && n.built.Rows == 0 {
		if n.built.Fingerprint == n.fingerprint {
			n.built.Seen = what.seen
			return nil
		}
		return e.createEmpty(ctx, n, store.Built{Seen: what.seen, Through: n.through()})
	}
	w, err := e.divide(ctx, n, what, anew)
	if err != nil {
		return err
	}
	if len(w.batches) == 0 {
		n.built.Seen = what.seen
		return nil
	}
	d := draft{work: w, table: scratch("draft", n.Name), seen: what.seen}
	if w.aside {
		d.table = n.schema + "." + store.Ident(draftPrefix+n.Name)
	}
	if err = e.fill(ctx, n, &d); isDocumentsFault(n, err) {
		err = e.fillAround(ctx, n, &d, err)
	}
	if err == nil {
		err = e.publish(ctx, n, d)
	}
	if w.aside || d.rows > int64(n.batchRows)/10 { // the others go when the run ends
		err = cmp.Or(err, store.Exec(context.WithoutCancel(ctx), e.db, "drop table if exists "+d.table))
	}
	return err
}

// hasNoInput reports whether a model can only be empty, which is then known without running it.
func (n *node) hasNoInput() bool {
	if n.parses() && n.target == 0 {
		return true
	}
	grouped := n.grouped()
	return n.schema != store.User && len(n.rawInputs()) == 0 && len(grouped) > 0 &&
		!slices.ContainsFunc(grouped, func(table *node) bool { return table.built.Rows > 0 })
}

// divide has the model's strategy compute what has changed if it can, and otherwise all.
func (e *engine) divide(ctx context.Context, n *node, what news, anew bool) (work, error) {
	how, grouped := n.strategy(), n.grouped()
	parses := n.parses()
	traceable := how.changed != nil && !what.unknown && (parses && n.built.Through > 0 ||
		!parses && !what.raw && !slices.ContainsFunc(what.tables, func(table *node) bool { return !slices.Contains(grouped, table) }))
	if traceable && !anew {
		return how.changed(e, ctx, n, what)
	}
	w, err := how.whole(e, ctx, n)
	w.aside = w.aside || anew || what.large
	return w, err
}

// draft is a table of the rows that some work gave.
type draft struct {
	work
	table   string
	columns []string
	rows    int64
	seen    string // the versions of the inputs
}

// fill creates a draft and runs its batches side by side, since DuckDB parses
// one part on one thread.
func (e *engine) fill(ctx context.Context, n *node, d *draft) error {
	queries, err := e.queries(ctx, n, d.work)
	if err != nil {
		return err
	}
	d.columns = n.built.Columns
	if len(queries) == 1 { // planning a small model costs as much as running it
		d.rows, err = e.exec(ctx, "create table "+d.table+" as "+queries[0])
	} else if _, err = e.exec(ctx, "create table "+d.table+" as "+n.bound(n.noRaw())+" limit 0"); err == nil {
		d.rows, err = e.insertAll(ctx, n, d.table, queries)
	}
	if err != nil {
		return err
	}
	return e.checkDraft(ctx, n, d)
}

func (e *engine) checkDraft(ctx context.Context, n *node, d *draft) (err error) {
	if !d.aside {
		return nil
	}
	if d.columns, err = columnsOf(ctx, e.db, d.table); err != nil {
		return err
	}
	return n.checkColumns(d.columns)
}

func (n *node) checkColumns(columns []string) error {
	for _, column := range slices.Concat(n.groupBy(), n.Key, n.days, []string{n.cut}) {
		if column != "" && !slices.Contains(columns, column) {
			return fault.Usage.Errorf("%s:1: its header needs the column %s, which the query does not give", n.path, column).
				Hint("add it to the select list")
		}
	}
	return nil
}

// queries returns the SELECT of each batch.
func (e *engine) queries(ctx context.Context, n *node, w work) ([]string, error) {
	shared := binding{}
	if slices.Contains(n.ledger, store.Documents) {
		table, err := e.documents()
		if err != nil {
			return nil, err
		}
		shared[store.Documents] = "select * from " + table
	}
	for _, table := range n.tables {
		if table.built.Rows == 0 { // DuckDB then drops all that is computed from it
			shared[table.Name] = "select * from " + table.table() + " where false"
		}
	}
	queries := make([]string, len(w.batches))
	for i, rows := range w.batches {
		all := maps.Clone(shared)
		maps.Copy(all, rows)
		if queries[i] = n.bound(all); n.Kind == kindSeries && w.touched != "" {
			queries[i] = w.matching("(" + queries[i] + ")")
		}
		if len(w.batches) > manyBatches && len(n.By) > 0 && n.Kind != kindSeries {
			queries[i] += " order by " + store.Ident(n.By[0])
		}
	}
	return queries, e.db.Define(ctx, n.macros)
}

// insertAll lends the caller's slot to the batches.
func (e *engine) insertAll(ctx context.Context, n *node, table string, queries []string) (int64, error) {
	var rows atomic.Int64
	group, groupCtx := errgroup.WithContext(ctx)
	for _, query := range queries {
		group.Go(func() error {
			return e.inSlot(groupCtx, n, func() error {
				defer e.outcomes[n].clock.noteBatch(time.Now())
				added, err := e.exec(groupCtx, "insert into "+table+" "+query)
				rows.Add(added)
				return err
			})
		})
	}
	err := e.lendSlot(ctx, n, group.Wait)
	return rows.Load(), err
}

// exec runs a model's query in a transaction. Outside one, another model's new
// table would have it planned twice.
func (e *engine) exec(ctx context.Context, statement string) (rows int64, err error) {
	err = e.db.Tx(ctx, func(conn *sql.Conn) error { return conn.QueryRowContext(ctx, statement).Scan(&rows) })
	return rows, err
}

func (e *engine) createEmpty(ctx context.Context, n *node, progress store.Built) error {
	if err := e.db.Define(ctx, n.macros); err != nil {
		return err
	}
	return e.db.Tx(ctx, func(conn *sql.Conn) error {
		return e.define(ctx, conn, n, "table", "create table "+n.table()+" as "+n.bound(n.noRaw())+" limit 0", progress)
	})
}
