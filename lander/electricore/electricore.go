// Package electricore takes over the landed documents of a database of that program.
package electricore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander"
)

// database is electricore's, attached read-only beside ours.
type database struct {
	conn           *sql.Conn
	path, location string
	tables         []string
}

// Import reads the database at path into db. The error and the report mean what they do for lander.Land.
func Import(ctx context.Context, db *store.DB, path string, opts lander.Options) (report lander.Report, err error) {
	err = withDatabase(ctx, db, path, func(from *database) error {
		var documents []lander.Converted
		for _, table := range from.tables {
			rows, err := from.rows(ctx, table)
			if err != nil {
				return err
			}
			documents = append(documents, rows...)
		}
		report, err = lander.Adopt(ctx, db, from.location, documents, opts)
		return err
	})
	return report, err
}

func withDatabase(ctx context.Context, db *store.DB, path string, do func(*database) error) (err error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := Check(path, db.Path); err != nil {
		return err
	}
	from := &database{path: path, location: store.ImportedFrom + absolute}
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

func (e *database) attach(ctx context.Context, absolute string) error {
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

// Check refuses, before any database is opened, a path that Import
// cannot read into the database at target.
func Check(path, target string) error {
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

func (e *database) rows(ctx context.Context, table string) ([]lander.Converted, error) {
	type row struct {
		lander.Converted
		id       int64
		modified sql.NullTime
	}
	rows, err := store.Select(ctx, e.conn, func(r *row) []any { return []any{&r.id, &r.Member, &r.Archive, &r.modified} },
		`select rowid, parse_filename(coalesce(file_name, '')), parse_filename(coalesce(_source_zip, '')), try_cast(modification_date as timestamptz)
		from electricore.flux_raw.`+store.Ident(table)+` order by rowid`)
	documents := make([]lander.Converted, len(rows))
	for i, r := range rows {
		r.Table, r.Member, r.ModTime = table, cmp.Or(r.Member, table), r.modified.Time
		r.Archive = cmp.Or(r.Archive, r.Member)
		// One row at a time: DuckDB would otherwise load up to 2,048 documents at once.
		r.JSON = func() (content string, err error) {
			err = e.conn.QueryRowContext(ctx, "select coalesce(content::varchar, 'null') from electricore.flux_raw."+store.Ident(table)+" where rowid = ?", r.id).
				Scan(&content)
			return content, e.unreadable(table, err)
		}
		documents[i] = r.Converted
	}
	return documents, e.unreadable(table, err)
}

func (e *database) unreadable(table string, err error) error {
	if err == nil {
		return nil
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return fault.Failed.Errorf("%s: cannot read flux_raw.%s: %s", e.path, table, cause).
		Hint("the layout expected is electricore 3.8's; if memory ran out, raise --memory-limit. What was imported is kept")
}
