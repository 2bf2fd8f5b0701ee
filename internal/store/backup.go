package store

import (
	"cmp"
	"context"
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
		if IsOutOfMemory(err) {
			return db.outOfMemory()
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
	if err := Exec(ctx, db, fmt.Sprintf("set memory_limit = '%dB'", cmp.Or(db.opts.MemoryLimit, max(writerMemory, uint64(db.Threads)*memoryPerThread)))); err != nil {
		return nil, err
	}
	sums, err := checksums(ctx, db, Catalog)
	if err == nil || ctx.Err() != nil {
		return sums, err
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	switch {
	case IsOutOfMemory(err):
		return nil, db.outOfMemory()
	case strings.Contains(cause, db.spill.Path):
		return nil, fault.Failed.Errorf("%s: no room for temporary files: %s", db.Path, cause).Hint("point TMPDIR at a disk with room")
	}
	return nil, fault.Failed.Errorf("%s is damaged: %s", db.Path, cause).
		Hint("keep this file and your backups as they are; restore the last good backup, then run again to land what it lacks")
}

func (db *DB) outOfMemory() error {
	return fault.Failed.Errorf("%s: out of memory", db.Path).Hint("raise --memory-limit; the database is as it was")
}

func checksums(ctx context.Context, q Querier, database string, reopen ...string) (map[string]string, error) {
	tables, err := tablesOf(ctx, q, database)
	if err != nil {
		return nil, err
	}
	sums := map[string]string{}
	for _, table := range tables {
		from := database + "." + table.name()
		columns, err := table.storedColumns(ctx, q, from)
		if table.schema == "flux_private" && table.table == "format" {
			columns = "version"
		}
		sum := ""
		if err == nil {
			err = q.QueryRowContext(ctx, "select concat(count(*), ' ', sum(hash(*columns(*)))) from (select "+columns+" from "+from+")").Scan(&sum)
		}
		if err != nil {
			return nil, fmt.Errorf("in %s.%s: %w", table.schema, table.table, err)
		}
		sums[table.name()] = sum
		if table.isLarge {
			if err := Exec(ctx, q, reopen...); err != nil {
				return nil, err
			}
		}
	}
	return sums, nil
}
