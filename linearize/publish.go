package linearize

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"flux/internal/store"
)

var errBlocked = errors.New("a blocking check failed")

// publish checks a draft, then makes its rows the table's in one transaction.
func (e *engine) publish(ctx context.Context, n *node, d draft) (err error) {
	out := e.outcomes[n]
	if out.findings, err = check(ctx, e.db, n, d.table); err != nil {
		return err
	}
	if blocking(out.findings) && n.Kind != kindCheck {
		return e.recordFindings(ctx, e.db, n, out.findings, d.table)
	}
	changes, differs, err := e.listChanges(ctx, n, d)
	if err != nil {
		return err
	}
	table := &Table{Name: n.Name, Rebuilt: d.touched == "", Written: d.rows}
	if !differs && !e.hasFailed(n) && len(out.unmodelled)+len(e.stuck[n.Name]) == 0 && !slices.Contains(d.columns, faultColumn) {
		n.built.Seen = d.seen
		return nil
	}
	before := n.built
	err = e.db.Tx(ctx, func(conn *sql.Conn) error {
		if err := e.recordBadValues(ctx, conn, n, d); err != nil {
			return err
		}
		if err := e.recordUnmodelled(ctx, conn, n); err != nil {
			return err
		}
		if err := e.write(ctx, conn, n, d); err != nil {
			return err
		}
		return e.recheck(ctx, conn, n, d)
	})
	if err != nil {
		n.built, out.badValues = before, nil
	}
	if errors.Is(err, errBlocked) {
		wouldBe := fmt.Sprintf("((from %s except all (%s)) union all from %s)", n.table(), d.matching(n.table()), d.table)
		return e.recordFindings(ctx, e.db, n, out.findings, wouldBe)
	}
	if err == nil {
		table.Rows, out.table, out.changes = n.built.Rows, table, changes
	}
	return err
}

// write puts the draft's rows in the place of those that they replace.
func (e *engine) write(ctx context.Context, conn *sql.Conn, n *node, d draft) error {
	progress := n.built
	progress.Version, progress.Seen, progress.Through, progress.Rows = store.NewVersion(), d.seen, n.through(), d.rows
	if d.aside {
		return e.define(ctx, conn, n, "table", "alter table "+d.table+" rename to "+store.Ident(n.Name), progress)
	}
	if progress.Rows += n.built.Rows; n.built.Rows > 0 && d.match != noRow {
		remove := "delete from " + n.table()
		if d.touched != "" {
			remove += " as t using " + d.touched + " as touched where " + d.match
		}
		var removed int64
		if err := conn.QueryRowContext(ctx, remove).Scan(&removed); err != nil {
			return err
		}
		progress.Rows -= removed
	}
	n.built = progress
	return store.Exec(ctx, conn, "insert into "+n.table()+" from "+d.table+";"+store.RecordProgress(progress))
}

// listChanges keeps, for the models that read this one, the groups and days of the
// rows that the draft adds, alters or removes. It returns no table if they are too many
// to be worth listing.
func (e *engine) listChanges(ctx context.Context, n *node, d draft) (table string, differs bool, err error) {
	if d.aside || n.built.Rows == 0 && d.touched == "" || d.touched != "" && d.rows > max(int64(n.batchRows), n.built.Rows/2) {
		return "", d.aside || d.rows > 0, nil
	}
	// A document that comes again may change places with another, in rows that look the same.
	redelivered, err := e.redelivered()
	if err != nil || len(n.readers) == 0 && d.touched != "" {
		return "", true, err
	}
	wanted := slices.Clone(n.days)
	for _, reader := range n.readers {
		if containsAll(d.columns, reader.groupBy()) {
			wanted = union(wanted, reader.groupBy()...)
		}
	}
	columns := "true as changed"
	if len(wanted) > 0 {
		columns = idents(wanted)
	}
	old := "select * from " + n.table()
	if d.touched != "" {
		old = d.matching(n.table())
	}
	rows := "select *, 1 as _sign from " + d.table
	if d.match != noRow {
		rows += " union all select *, -1 from (" + old + ")"
	}
	reranked := redelivered && slices.Contains(d.columns, documentColumn)
	if d.match != noRow && !reranked {
		rows = "select * exclude (_sign) from (" + rows + ") group by all having sum(_sign) <> 0"
	}
	table = scratch("changes", n.Name)
	count, err := e.exec(ctx, "create table "+table+" as select distinct "+columns+" from ("+rows+")")
	return table, count > 0, err
}

// define replaces a table or view through the given statement.
func (e *engine) define(ctx context.Context, conn *sql.Conn, n *node, object, create string, progress store.Built) (err error) {
	if n.built.Name != "" {
		create = "drop " + n.built.Object + " " + n.table() + "; " + create
	}
	if err := store.Exec(ctx, conn, create); err != nil {
		return err
	}
	progress.Object, progress.Version = object, store.NewVersion()
	if progress.Columns, err = columnsOf(ctx, conn, n.table()); err != nil {
		return err
	}
	if err := n.checkColumns(progress.Columns); err != nil {
		return err
	}
	return e.record(ctx, conn, n, progress)
}

// record writes a table's comments, and what it was built from.
func (e *engine) record(ctx context.Context, conn *sql.Conn, n *node, built store.Built) error {
	built.Schema, built.Name, built.Kind, built.Key, built.Inputs, built.Families = n.schema, n.Name, n.Kind, n.Key, n.inputs, n.families
	built.Fingerprint, built.Comments, built.IsDataset = n.fingerprint, n.commentsDigest(), n.isDataset
	statements := []string{built.Record(), fmt.Sprintf("comment on %s %s is %s", built.Object, n.table(), store.Literal(n.Doc))}
	for _, column := range built.Columns {
		text := "null"
		if described := n.describe(column); described != "" {
			text = store.Literal(described)
		}
		if n.schema != store.Staging {
			statements = append(statements, fmt.Sprintf("comment on column %s.%s is %s", n.table(), store.Ident(column), text))
		}
	}
	err := store.Exec(ctx, conn, strings.Join(statements, ";"))
	if err == nil {
		n.built = built
	}
	return err
}

func (n *node) commentsDigest() string {
	return digest(n.Doc, fmt.Sprint(n.comments, n.isDataset), builtin().glossaryDigest)
}
