package linearize

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"flux/internal/fault"
	"flux/internal/store"
)

// draftPrefix marks a table that is being rebuilt aside.
const draftPrefix = "_draft_"

var (
	createMacro = regexp.MustCompile(`(?m)^create macro `)
	errBlocked  = errors.New("a blocking check failed")
)

// build writes a table's new rows to a draft, a commit per batch so that memory
// stays bounded, then checks and publishes them in one transaction.
func (e *engine) build(ctx context.Context, n *node, incremental bool, out *outcome) (err error) {
	if n.target == 0 && n.Kind != kindTable {
		out.current = true
		if n.state.fingerprint == n.fingerprint && n.state.builtThrough == 0 {
			return store.Exec(ctx, e.db, "delete from "+n.table())
		}
		return e.createEmpty(ctx, n)
	}
	w, err := e.divide(ctx, n, incremental)
	if err != nil {
		return err
	}
	draft := n.schema + "." + store.Ident(draftPrefix+n.Name)
	if w.touched != "" {
		draft = "memory.main." + store.Ident(draftPrefix+n.Name)
	}
	defer func() {
		scratch := []string{w.touched}
		if n.added == "" {
			scratch = append(scratch, draft)
		}
		err = cmp.Or(err, e.drop(ctx, scratch))
	}()
	if err := e.fill(ctx, n, draft, w); err != nil {
		return err
	}
	columns, err := columnsOf(ctx, e.db, draft)
	if err != nil {
		return err
	}
	if missing := slices.DeleteFunc(slices.Concat(n.By, n.Key), func(c string) bool { return slices.Contains(columns, c) }); len(missing) > 0 {
		return fault.Usage.Errorf("%s:1: its header needs the column %s, which the query does not give", n.path, missing[0]).
			Hint("add it to the select list")
	}

	table := &Table{Name: n.Name, Rebuilt: w.touched == ""}
	err = e.db.Tx(ctx, func(conn *sql.Conn) error {
		if err := conn.QueryRowContext(ctx, "select count(*) from "+draft).Scan(&table.Written); err != nil {
			return err
		}
		return e.publish(ctx, conn, n, draft, columns, w, out)
	})
	switch {
	case errors.Is(err, errBlocked):
		return nil
	case err != nil:
		return err
	}
	out.current, out.table = true, table
	if n.Kind == kindDocument && w.touched != "" && table.Written < batchRows {
		n.added = draft
	}
	return e.db.QueryRowContext(ctx, "select count(*) from "+n.table()).Scan(&table.Rows)
}

// drop removes working tables, even from a run that was interrupted. Empty names are skipped.
func (e *engine) drop(ctx context.Context, tables []string) error {
	var statements []string
	for _, table := range tables {
		if table != "" {
			statements = append(statements, "drop table if exists "+table)
		}
	}
	return store.Exec(context.WithoutCancel(ctx), e.db, statements...)
}

// fill creates a draft and runs its batches side by side, since DuckDB parses
// one part on one thread.
func (e *engine) fill(ctx context.Context, n *node, draft string, w work) error {
	write, shape := "insert into "+draft+" ", n.bound(n.noRaw())
	if w.touched != "" {
		shape = "select * from " + n.table()
	}
	if len(w.batches) == 1 { // planning a small model costs as much as running it
		write = "create table " + draft + " as "
	} else if err := e.exec(ctx, "create table "+draft+" as "+shape+" limit 0"); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, rows := range w.batches {
		if e.slots.Acquire(groupCtx, 1) != nil {
			break
		}
		group.Go(func() error {
			defer e.slots.Release(1)
			return e.exec(groupCtx, write+n.bound(rows))
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// exec runs a model's query in a transaction. Outside one, another model's new
// table would have it planned twice.
func (e *engine) exec(ctx context.Context, statement string) error {
	return e.db.Tx(ctx, func(conn *sql.Conn) error { return store.Exec(ctx, conn, statement) })
}

func (e *engine) publish(ctx context.Context, conn *sql.Conn, n *node, draft string, columns []string, w work, out *outcome) (err error) {
	checked := draft
	if w.touched != "" {
		replaced := w.touched
		if n.Kind == kindDocument { // usually none, which spares a pass over the table
			replaced = fmt.Sprintf("(from %s where _document_id in (select document_id from flux_private.deliveries where change <= %d))", w.touched, n.state.builtThrough)
		}
		err := store.Exec(ctx, conn,
			"delete from "+n.table()+" as t using "+replaced+" as touched where "+w.match(n.By),
			"insert into "+n.table()+" select * from "+draft)
		if err != nil {
			return err
		}
		if len(n.Key) > 0 && !containsAll(n.Key, n.By) { // a new row may collide with an old one
			checked = n.table()
		}
	}
	if out.findings, err = check(ctx, conn, n, checked); err != nil {
		return err
	}
	if blocking(out.findings) {
		return errBlocked
	}
	if n.Kind == kindDocument && slices.Contains(columns, faultColumn) {
		if out.badValues, err = recordFaults(ctx, conn, n, draft, columns, w); err != nil {
			return err
		}
	}
	if w.touched != "" {
		return markCurrent(ctx, conn, []*node{n})
	}
	return e.define(ctx, conn, n, n.target, "alter table "+draft+" rename to "+store.Ident(n.Name))
}

func (e *engine) createEmpty(ctx context.Context, n *node) error {
	return e.db.Tx(ctx, func(conn *sql.Conn) error {
		return e.define(ctx, conn, n, 0, "create table "+n.table()+" as "+n.bound(n.noRaw())+" limit 0")
	})
}

// updateView defines a view if it has changed. Checking a built-in one would
// cost each night a pass over the whole history, so that is left to Verify.
func (e *engine) updateView(ctx context.Context, n *node, inputsCurrent bool, out *outcome) (err error) {
	changed := n.state.fingerprint != n.fingerprint
	if changed {
		err := e.db.Tx(ctx, func(conn *sql.Conn) error {
			return e.define(ctx, conn, n, -1, "create view "+n.table()+" as "+n.bound(nil))
		})
		if err != nil {
			return err
		}
		n.state.builtThrough = -1
	}
	if inputsCurrent && n.schema == schemaUser && (e.full || n.state.builtThrough < n.target) {
		if out.findings, err = check(ctx, e.db, n, n.table()); err != nil {
			return err
		}
	}
	out.current = inputsCurrent && !blocking(out.findings)
	return nil
}

// define replaces a table or view through the given statement, and records its
// comments and what it was built from.
func (e *engine) define(ctx context.Context, conn *sql.Conn, n *node, builtThrough int64, create string) error {
	if n.state.object != "" {
		create = "drop " + n.state.object + " " + n.table() + "; " + create
	}
	if err := store.Exec(ctx, conn, create); err != nil {
		return err
	}
	object := "table"
	if n.isView() {
		object = "view"
	}
	statements := []string{
		fmt.Sprintf("comment on %s %s is %s", object, n.table(), store.Literal(n.Doc)),
		"delete from flux_private.models where name = " + store.Literal(n.Name),
		fmt.Sprintf("insert into flux_private.models values (%s, %s, %s, %s, %s, %d)",
			joinEach([]string{n.Name, n.schema, n.Kind}, store.Literal), literals(n.Key), literals(n.inputs), literals(n.families),
			store.Literal(n.fingerprint), builtThrough),
	}
	if n.schema != schemaStaging {
		columns, err := definedColumns(ctx, conn, n)
		if err != nil {
			return err
		}
		for _, column := range columns {
			if text := n.describe(column, e.glossary); text != "" {
				statements = append(statements, fmt.Sprintf("comment on column %s.%s is %s", n.table(), store.Ident(column), store.Literal(text)))
			}
		}
	}
	return store.Exec(ctx, conn, strings.Join(statements, ";"))
}

// definedColumns asks the catalog for a view's, since a query would plan it again.
func definedColumns(ctx context.Context, q store.Querier, n *node) ([]string, error) {
	if !n.isView() {
		return columnsOf(ctx, q, n.table())
	}
	return store.Column[string](ctx, q, "select column_name from duckdb_columns() where database_name = current_database() and schema_name = ? and table_name = ?",
		n.schema, n.Name)
}

func markCurrent(ctx context.Context, q store.Querier, nodes []*node) error {
	if len(nodes) == 0 {
		return nil
	}
	targets := make([]string, len(nodes))
	for i, n := range nodes {
		targets[i] = fmt.Sprintf("(%s, %d)", store.Literal(n.Name), n.target)
	}
	return store.Exec(ctx, q, "update flux_private.models set built_through = target from (values "+strings.Join(targets, ", ")+
		") as targets(model, target) where name = model")
}
