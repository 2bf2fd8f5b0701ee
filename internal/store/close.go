package store

import (
	"context"
	"errors"
	"os"

	"flux/internal/fault"
)

// looseGroups is how many runs' row groups are left to pile up. Each run adds a
// small one to the tables that it writes, and merging them rewrites the end of
// each table, which costs a fifth of a night's run.
const looseGroups = 7

// Close writes pending changes to the file, on every core, and releases it.
func (db *DB) Close() error {
	ctx := context.Background()
	release := "set external_threads = 1; use memory; detach " + Catalog
	if db.writing && db.mergeCanWait(ctx) {
		release = "set max_vacuum_tasks = 0; " + release
	}
	db.SetMaxIdleConns(0)
	_, err := db.ExecContext(ctx, release)
	if err != nil {
		err = fault.Failed.Errorf("%s: closing the database: %w", db.Path, err).
			Hint("committed work is safe in %s.wal; free some disk space and run again", db.Path)
	}
	return errors.Join(err, db.shutDown())
}

// mergeCanWait reports whether merging row groups can wait. It looks at the two
// tables of which one grows whenever the others do.
func (db *DB) mergeCanWait(ctx context.Context) bool {
	loose := func(table string) string {
		return "(select count(*) - sum(count) // " + rowGroupRows + " from (select sum(count) as count from pragma_storage_info('flux_private." + table +
			"') where column_path = '[0]' group by row_group_id))"
	}
	var most int
	err := db.QueryRowContext(ctx, "select greatest(0, "+loose("deliveries")+", "+loose("runs")+")::integer").Scan(&most)
	return err == nil && most <= looseGroups // if the database is broken, detaching it says so
}

func (db *DB) shutDown() error {
	return errors.Join(db.DB.Close(), os.RemoveAll(db.spill))
}
