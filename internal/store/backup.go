package store

import (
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
		if err := Exec(ctx, db, "attach "+Literal(made)+" as backup ("+toRead+")"); err != nil {
			return err
		}
		got, err := checksums(ctx, db, "backup")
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
	sums, err := checksums(ctx, db, Catalog)
	if err != nil && ctx.Err() == nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fault.Failed.Errorf("%s is damaged: %s", db.Path, cause).
			Hint("keep this file and your backups as they are; restore the last good backup, then run again to land what it lacks")
	}
	return sums, err
}

func checksums(ctx context.Context, q Querier, database string) (map[string]string, error) {
	tables, err := tablesOf(ctx, q, database)
	sums := map[string]string{}
	for _, table := range tables {
		if err != nil {
			break
		}
		columns, sum := "*columns(*)", ""
		if table == `"flux_private"."format"` {
			columns = "version"
		}
		err = q.QueryRowContext(ctx, "select concat(count(*), ' ', sum(hash("+columns+"))) from "+database+"."+table).Scan(&sum)
		if sums[table] = sum; err != nil {
			err = fmt.Errorf("in %s: %w", strings.ReplaceAll(table, `"`, ""), err)
		}
	}
	return sums, err
}

func tablesOf(ctx context.Context, q Querier, database string) ([]string, error) {
	return Column[string](ctx, q, `select format('"{}"."{}"', replace(schema_name, '"', '""'), replace(table_name, '"', '""'))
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
	statements := []string{"set preserve_insertion_order = true", "attach " + Literal(path) + " as compact (" + toCreate + ")",
		"copy from database " + Catalog + " to compact (schema)"}
	for _, table := range tables {
		statements = append(statements, "insert into compact."+table+" from "+Catalog+"."+table)
		if strings.HasPrefix(table, `"flux_private"."part_`) {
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
