package lander

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
)

// electricore is a database of that program, attached read-only beside ours.
type electricore struct {
	conn           *sql.Conn
	path, location string
	tables         []string
}

// rawRow is a row of one of its raw tables, without the content.
type rawRow struct {
	table           string
	entry           *catalog.Entry
	id              int64
	archive, member string
	modified        sql.NullTime
}

func withElectricore(ctx context.Context, db *store.DB, path string, do func(*electricore) error) (err error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := CheckImport(path, db.Path); err != nil {
		return err
	}
	from := &electricore{path: path, location: importedFrom + absolute}
	if from.conn, err = db.Conn(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, from.conn.Close()) }()
	if err := from.attach(ctx, absolute); err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, store.Exec(context.WithoutCancel(ctx), from.conn, "detach electricore"))
	}()

	from.tables, err = store.Column[string](ctx, from.conn, `select table_name from duckdb_tables()
		where database_name = 'electricore' and schema_name = 'flux_raw' and starts_with(table_name, 'raw_') order by all`)
	if err == nil && len(from.tables) == 0 {
		return fault.Usage.Errorf("%s has no flux_raw.raw_* table", path).Hint("name the database that electricore's ingestion writes")
	}
	if err != nil {
		return err
	}
	return do(from)
}

func (e *electricore) attach(ctx context.Context, absolute string) error {
	err := store.Exec(ctx, e.conn, "attach "+store.Literal(absolute)+" as electricore (type duckdb, read_only)")
	switch {
	case err == nil:
		return nil
	case strings.Contains(err.Error(), "Could not set lock"), strings.Contains(err.Error(), "another process"):
		return fault.Busy.Errorf("%s is held by another process: %w", e.path, err).Hint("stop electricore's ingestion, or import a copy of the file")
	default:
		return fault.Usage.Errorf("%s: cannot open it as a DuckDB database: %w", e.path, err).Hint("name electricore's .duckdb file")
	}
}

// CheckImport refuses, before any database is opened, a path that Import
// cannot read into the database at target.
func CheckImport(path, target string) error {
	file, err := os.Stat(path)
	if err != nil {
		return fault.Usage.Errorf("%s: %w", path, errors.Unwrap(err)).Hint("name electricore's .duckdb file")
	}
	if ours, err := os.Stat(target); err == nil && os.SameFile(file, ours) {
		return fault.Usage.Errorf("%s is both the database to read and the one to write", path).
			Hint("name a new one with --db; DUCKDB__PATH may still point at electricore's")
	}
	return nil
}

func (e *electricore) rows(ctx context.Context, table string, entry catalog.Entry) ([]rawRow, error) {
	rows, err := store.Select(ctx, e.conn, func(r *rawRow) []any { return []any{&r.id, &r.member, &r.archive, &r.modified} },
		`select rowid, coalesce(file_name, ''), coalesce(_source_zip, ''), try_cast(modification_date as timestamptz)
		from electricore.flux_raw.`+store.Ident(table)+` order by rowid`)
	for i := range rows {
		row := &rows[i]
		row.table, row.entry = table, &entry
		row.member = cmp.Or(baseName(row.member), table)
		row.archive = cmp.Or(baseName(row.archive), row.member)
	}
	return rows, e.unreadable(table, err)
}

// content reads one row at a time: DuckDB would otherwise load up to 2,048
// documents at once.
func (e *electricore) content(ctx context.Context, row rawRow) (string, error) {
	var content string
	err := e.conn.QueryRowContext(ctx, "select coalesce(content::varchar, 'null') from electricore.flux_raw."+store.Ident(row.table)+" where rowid = ?", row.id).
		Scan(&content)
	return content, e.unreadable(row.table, err)
}

func (e *electricore) unreadable(table string, err error) error {
	if err == nil {
		return nil
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return fault.Failed.Errorf("%s: cannot read flux_raw.%s: %s", e.path, table, cause).
		Hint("the layout expected is electricore 3.8's; if memory ran out, raise --memory-limit. What was imported is kept")
}
