package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"flux/internal/fault"
)

// With small row groups a batch is compressed once, by its own thread, and a
// checkpoint has little to merge or to rewrite.
const rowGroupRows = "8192"

// How a file is attached. A writer keeps no log: what a kill loses since the last
// checkpoint is done again, and no log can be left beside another file of that name.
const (
	toRead  = "type duckdb, read_only"
	toWrite = "type duckdb, storage_version 'v1.2.0', recovery_mode no_wal_writes, row_group_size " + rowGroupRows
	// Any append begins by clearing a block for each column.
	toCreate = toWrite + ", block_size 65536"
)

var lockHolder = regexp.MustCompile(`(?:held in|already open in)\s+(.*?\(PID \d+\))`)

// openToRead attaches the file, if it is one of ours.
func (db *DB) openToRead(ctx context.Context) (version int, err error) {
	if err := db.setAsideStaleLog(ctx); err != nil {
		return 0, err
	}
	if err := db.attach(ctx, db.file, toRead); err != nil {
		return 0, err
	}
	if version, err = db.formatVersion(ctx); err != nil {
		return 0, err
	}
	if version < FormatVersion() { // its tables are read as they are, with its own macros
		db.builtBy = "?"
		return version, nil
	}
	return version, db.readBuiltBy(ctx)
}

// openToWrite reads the format first, since a writer may change a file merely by closing it.
// It works on the file itself unless that has readers, a log or an older format.
func (db *DB) openToWrite(ctx context.Context) error {
	version, err := db.openToRead(ctx)
	if err != nil {
		return err
	}
	if err := db.detach(ctx); err != nil {
		return err
	}
	_, noLog := os.Stat(logPath(db.file))
	onCopy := db.opts.Rewrite || noLog == nil || version < FormatVersion()
	if !onCopy {
		err = db.attach(ctx, db.file, toWrite)
		_, onCopy = errors.AsType[heldError](err)
	}
	if onCopy {
		err = db.attachCopy(ctx)
	}
	if err != nil {
		return err
	}
	if db.upgrading = version < FormatVersion(); db.upgrading {
		if err := db.migrate(ctx, version); err != nil {
			return err
		}
	}
	if db.writing = true; db.staleLog != "" && !onCopy {
		if err := db.disownLog(ctx, ""); err != nil {
			return err
		}
	}
	return db.readBuiltBy(ctx)
}

func (db *DB) readBuiltBy(ctx context.Context) error {
	return db.QueryRowContext(ctx, "select built_by, stale_log from "+Catalog+".flux_private.format").Scan(&db.builtBy, &db.staleLog)
}

func (db *DB) detach(ctx context.Context) error {
	return Exec(ctx, db, "use memory; detach database if exists "+Catalog)
}

// attach gives a heldError if another process is in the way.
func (db *DB) attach(ctx context.Context, file, options string) error {
	_, err := db.ExecContext(ctx, fmt.Sprintf("attach %s as %s (%s)", Literal(file), Catalog, options))
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case IsOutOfMemory(err):
		return db.outOfMemory()
	case isHeld(file, options != toRead, err):
		_, noLock := os.Stat(lockPath(file))
		held := heldError{"another process", noLock == nil && db.opts.ReadOnly}
		if match := lockHolder.FindStringSubmatch(err.Error()); match != nil {
			held.holder = match[1]
		}
		return held
	case strings.Contains(err.Error(), "replaying WAL"):
		return fault.Failed.Errorf("%s: the log %s is not that of this database, or is damaged", db.Path, logPath(db.Path)).
			Hint("move the log away, and run again")
	}
	cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "IO Error: "), "\n")
	return fault.Failed.Errorf("%s: cannot open the database: %s", db.Path, cause).
		Hint("check the path given by --db or DUCKDB__PATH; if the file is damaged, restore a backup")
}
