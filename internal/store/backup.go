package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"strings"

	"flux/internal/aside"
	"flux/internal/fault"
)

// Backup writes a compact copy, then reads it back whole and compares it with the database.
func (db *DB) Backup(ctx context.Context, path string) error {
	return aside.File{Path: path, Database: db.file}.Make(func(made string) error {
		want, err := db.Verify(ctx)
		if err == nil {
			err = db.compact(ctx, made, anyLog)
		}
		if err != nil {
			return err
		}
		attach := "attach " + Literal(made) + " as backup (" + toRead + ")"
		if err := Exec(ctx, db, attach); err != nil {
			return err
		}
		got, err := checksums(ctx, db, "backup", "detach backup", attach)
		if err = errors.Join(err, Exec(ctx, db, "detach backup")); err == nil && !maps.Equal(got, want) {
			err = errors.New("it differs from the database")
		}
		if err != nil {
			return fault.Failed.Errorf("%s: the copy does not read back: %w", path, err).Hint("check that disk, and try another")
		}
		return nil
	})
}

// Verify reads every block that holds a table, each of which has a checksum, and returns a sum of each table's rows.
func (db *DB) Verify(ctx context.Context) (map[string]string, error) {
	// Nothing is read twice, so a reader's larger cache would only take memory.
	if err := Exec(ctx, db, fmt.Sprintf("set memory_limit = '%dB'", cmp.Or(db.opts.MemoryLimit, writerMemory))); err != nil {
		return nil, err
	}
	sums, err := checksums(ctx, db, Catalog)
	if err != nil && ctx.Err() == nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fault.Failed.Errorf("%s is damaged: %s", db.Path, cause).
			Hint("keep this file and your backups as they are; restore the last good backup, then run again to land what it lacks")
	}
	return sums, err
}

func checksums(ctx context.Context, q Querier, database string, reopen ...string) (map[string]string, error) {
	tables, err := tablesOf(ctx, q, database)
	sums := map[string]string{}
	for _, table := range tables {
		if err != nil {
			break
		}
		columns, sum := "*columns(*)", ""
		if table.name == `"flux_private"."format"` {
			columns = "version"
		}
		err = q.QueryRowContext(ctx, "select concat(count(*), ' ', sum(hash("+columns+"))) from "+database+"."+table.name).Scan(&sum)
		if sums[table.name] = sum; err != nil {
			err = fmt.Errorf("in %s: %w", strings.ReplaceAll(table.name, `"`, ""), err)
		} else if table.isLarge {
			err = Exec(ctx, q, reopen...)
		}
	}
	return sums, err
}

// storedTable is a table of a file. DuckDB keeps the index of its blocks in memory
// until the file is closed, so a copy is opened again after each large one.
type storedTable struct {
	name    string
	isLarge bool
}

func tablesOf(ctx context.Context, q Querier, database string) ([]storedTable, error) {
	return Select(ctx, q, func(t *storedTable) []any { return []any{&t.name, &t.isLarge} }, `
		select format('"{}"."{}"', replace(schema_name, '"', '""'), replace(table_name, '"', '""')), estimated_size > 250_000
		from duckdb_tables() where database_name = `+Literal(database))
}

// compact copies the rows into a new file, which has nothing of what was deleted.
// A table at a time, and in order, so that memory stays bounded and slices in their place.
func (db *DB) compact(ctx context.Context, path, staleLog string) error {
	tables, err := tablesOf(ctx, db, Catalog)
	if err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func(conn *sql.Conn) { _ = conn.Close() }(conn)
	attach := "attach " + Literal(path) + " as compact (" + toCreate + ")"
	statements := []string{"set preserve_insertion_order = true", attach, "copy from database " + Catalog + " to compact (schema)"}
	for _, table := range tables {
		statements = append(statements, "insert into compact."+table.name+" from "+Catalog+"."+table.name)
		if table.isLarge {
			statements = append(statements, "checkpoint compact", "detach compact", attach)
		} else if strings.HasPrefix(table.name, `"flux_private"."part_`) {
			statements = append(statements, "checkpoint compact")
		}
	}
	if db.IsCurrentFormat() {
		statements = append(statements, "update compact.flux_private.format set stale_log = "+Literal(staleLog))
	}
	err = Exec(ctx, conn, append(statements, "checkpoint compact")...)
	if err = errors.Join(err, Exec(context.WithoutCancel(ctx), conn, "detach database if exists compact")); err != nil && ctx.Err() == nil {
		return fault.Failed.Errorf("%s: cannot write a copy: %w", db.Path, err).Hint("check that there is room for a second database")
	}
	return err
}
