package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// What `flux forget` does to the parts and the ledger, on a database opened with Rewrite.

// SliceEdit returns a slice's new content, or "" to remove it, and whether any entry is left in it.
type SliceEdit func(StoredSlice) (content string, isFilled bool, err error)

// EditSlices offers each slice of a family that is wanted, and counts the documents that
// change. These keep their ids, so the same bytes are never stored again.
func EditSlices(ctx context.Context, db *DB, family string, wanted func(content string) bool, write bool, edit SliceEdit) (documents int, err error) {
	parts, err := RawParts(ctx, db, family, 0)
	changed, filled := map[string]bool{}, map[string]bool{}
	for _, p := range parts {
		var stored []StoredSlice
		if err == nil {
			stored, err = Select(ctx, db, (*StoredSlice).fields, "select "+sliceColumns+" from "+partTable(p.Name)+" order by rowid")
		}
		edits := rows{columns: "id text, slice integer, edited text"}
		for _, s := range stored {
			content, isFilled := string(s.Content), true
			if err == nil && wanted(content) {
				content, isFilled, err = edit(s)
			}
			if filled[s.DocumentID] = filled[s.DocumentID] || isFilled; content != string(s.Content) {
				changed[s.DocumentID] = true
				edits.add(s.DocumentID, s.number, []byte(content))
			}
		}
		if err == nil && write && len(edits.values) > 0 {
			err = rewritePart(ctx, db, p, &edits)
		}
	}
	if err != nil || !write || len(changed) == 0 {
		return len(changed), err
	}
	ids := slices.Collect(maps.Keys(changed))
	emptied := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return filled[id] })
	among := func(ids []string) string { return "document_id in " + texts(ids) }
	return len(ids), Exec(ctx, db,
		bury(among(ids)),
		"update flux_private.deliveries set entries = 0 where "+among(emptied))
}

func rewritePart(ctx context.Context, db *DB, p RawPart, edits *rows) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	old := partTable(p.Name)
	if err = db.defineIncoming(conn); err == nil {
		err = saved(ctx, conn, false, func() error {
			return Exec(edits.offer(ctx), conn, "create table flux_private.edited ("+partColumns+")",
				`insert into flux_private.edited select part.* replace (coalesce(edited, content::varchar) as content)
				from `+old+` as part left join incoming() on id = _document_id and slice = _slice
				where edited is distinct from '' order by part.rowid`,
				"drop table "+old, "alter table flux_private.edited rename to "+Ident(p.Name))
		})
	}
	return errors.Join(err, conn.Close())
}

// Withdraw removes the deliveries of some documents: those by these archives or, with no archive, all.
func Withdraw(ctx context.Context, db *DB, archives, ids []string) error {
	names, among := texts(archives), "document_id in "+texts(ids)
	going := among + " and (archive in " + names + " or not exists " + names + ")"
	families, err := Column[string](ctx, db, "select distinct family from flux_private.deliveries where "+going)
	if err != nil {
		return err
	}
	return db.Tx(ctx, func(conn *sql.Conn) error {
		err := Exec(ctx, conn,
			bury(going),
			`update flux_private.archives set status = 'forgotten', kept = null, cause = null, hint = 'name it to `+"`flux run`"+` to land it again'
			where name in `+names+` or kept is null and name in (select archive from flux_private.deliveries group by archive having bool_and(`+going+"))",
			"update flux_private.deliveries set unfinished = null where member in (select member from flux_private.deliveries where "+going+")",
			"delete from flux_private.deliveries where "+going)
		for _, family := range families {
			if err == nil {
				err = redeliver(ctx, conn, family, ids, 0)
			}
		}
		return err
	})
}

// AfterForgetting drops what no delivery refers to any more, and has every model built again.
// The user's are emptied first, since their files may not be at hand.
func AfterForgetting(ctx context.Context, q Querier) error {
	tables, err := UserModelTables(ctx, q)
	if err != nil {
		return err
	}
	parts, err := Column[string](ctx, q, "select name from flux_private.parts where family <> "+Literal(keptFamily))
	const delivered = "(select document_id from flux_private.deliveries)"
	statements := []string{
		"delete from flux_private.elements where document_id not in " + delivered,
		"delete from flux_private.bad_values where _document_id not in " + delivered + " or model not in (select name from flux_private.models)",
		"update flux_private.models set fingerprint = '?' where fingerprint <> " + Literal(goneMark),
		"delete from flux_private.failed_rows",
	}
	for _, table := range tables {
		statements = append(statements, "delete from "+User+"."+Ident(table),
			fmt.Sprintf("update flux_private.models set rows = 0, version = %d where name = %s", NewVersion(), Literal(table)))
	}
	for _, part := range parts {
		// The greatest change may have gone, and will then be used again.
		statements = append(statements, "delete from "+partTable(part)+" where _document_id not in "+delivered,
			"update "+partTable(part)+" set _change = (select max(change) from flux_private.deliveries where document_id = _document_id)",
			"update flux_private.parts set change = (select coalesce(max(_change), 1) from "+partTable(part)+") where name = "+Literal(part))
	}
	return errors.Join(err, Exec(ctx, q, statements...), dropUnkept(ctx, q))
}

// UserModelTables returns the names of the tables that the user's models and datasets have made.
func UserModelTables(ctx context.Context, q Querier) ([]string, error) {
	return Column[string](ctx, q, `select name from flux_private.models as built
		semi join duckdb_tables() as stored on database_name = current_database() and stored.schema_name = built.schema_name and table_name = name
		where schema_name = `+Literal(User)+" order by name")
}
