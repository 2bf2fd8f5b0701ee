package store

import (
	"context"
	"errors"

	"flux/internal/fault"
)

// looseGroups is how many runs' row groups are left to pile up. Each run adds a
// small one to the tables that it writes, and merging them rewrites the end of
// each table, which costs a fifth of a night's run.
const looseGroups = 7

// Save writes to the file all that has been committed. No transaction may be open.
func (db *DB) Save(ctx context.Context) error { return Exec(ctx, db, "checkpoint "+Catalog) }

// Close saves, on every core, and releases the file.
func (db *DB) Close() error {
	ctx := context.Background()
	var err error
	if db.writing {
		if err = db.finish(ctx); IsOutOfMemory(err) {
			err = db.outOfMemory()
		} else if err != nil && fault.HintOf(err) == "" {
			err = fault.Failed.Errorf("%s: saving the database: %w", db.Path, err).
				Hint("it is as it was when last saved; free some disk space and run again")
		}
	}
	return errors.Join(err, db.shutDown())
}

func (db *DB) finish(ctx context.Context) error {
	if db.copy != nil {
		if err := db.disownLog(ctx, db.copy.log); err != nil {
			return err
		}
	}
	settings := "set external_threads = 1"
	if db.mergeCanWait(ctx) {
		settings += "; set max_vacuum_tasks = 0"
	}
	db.SetMaxIdleConns(0)
	if err := Exec(ctx, db, settings, "checkpoint "+Catalog); err != nil {
		return err
	}
	finished := copyName
	if db.opts.Rewrite {
		finished = "compact.duckdb"
		if err := db.compact(ctx, db.copy.Join(finished), db.copy.log); err != nil {
			return err
		}
	}
	if err := db.detach(ctx); err != nil {
		return err
	}
	if db.copy != nil {
		if err := db.install(ctx, finished); err != nil {
			return err
		}
	}
	return db.forgetTakenRuns()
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
	return err == nil && most <= looseGroups // if the database is broken, saving it says so
}

func (db *DB) shutDown() error {
	defer db.lock.release()
	return errors.Join(db.DB.Close(), db.copy.remove(), db.spill.Remove())
}
