package store

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"flux/internal/fault"
)

const lockWait = 3 * time.Second

// With small row groups a batch is compressed once, by its own thread, and a
// checkpoint has little to merge or to rewrite.
const rowGroupRows = "8192"

// How a file is attached.
const (
	toRead  = "type duckdb, read_only"
	toWrite = "type duckdb, storage_version 'v1.2.0', row_group_size " + rowGroupRows
	// Any append begins by clearing a block for each column.
	toCreate = toWrite + ", block_size 65536"
)

var (
	lockRefused = regexp.MustCompile(`Could not set lock|being used by another process|already open in`)
	lockHolder  = regexp.MustCompile(`(?:held in|already open in)\s+(.*?\(PID \d+\))`)
)

// attachOurs reads the format before opening for writing, since a writer may
// change a file merely by closing it.
func (db *DB) attachOurs(ctx context.Context, readOnly bool) error {
	if err := db.attach(ctx, toRead); err != nil {
		return err
	}
	version, err := db.formatVersion(ctx)
	switch {
	case err != nil:
		return err
	case readOnly && version < FormatVersion(): // its tables are read as they are, with its own macros
		db.builtBy, db.macros = "?", nil
		return nil
	case readOnly:
		return db.readBuiltBy(ctx)
	}
	if _, err := db.ExecContext(ctx, "use memory; detach "+Catalog); err != nil {
		return fmt.Errorf("%s: %w", db.Path, err)
	}
	if err := db.attach(ctx, toWrite); err != nil {
		return err
	}
	if version, err = db.formatVersion(ctx); err != nil {
		return err
	}
	db.writing = true
	if err := db.migrate(ctx, version, migrations()); err != nil {
		return err
	}
	return db.readBuiltBy(ctx)
}

func (db *DB) readBuiltBy(ctx context.Context) error {
	return db.QueryRowContext(ctx, "select built_by from "+Catalog+".flux_private.format").Scan(&db.builtBy)
}

// attach waits briefly for another process to let go of the file.
func (db *DB) attach(ctx context.Context, options string) error {
	path, err := filepath.Abs(db.Path)
	if err != nil {
		return err
	}
	_, err = backoff.Retry(ctx, func() (struct{}, error) {
		_, err := db.ExecContext(ctx, fmt.Sprintf("attach %s as %s (%s)", Literal(path), Catalog, options))
		if err != nil && !lockRefused.MatchString(err.Error()) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(100*time.Millisecond)), backoff.WithMaxElapsedTime(lockWait))

	switch {
	case err == nil:
		return nil
	case lockRefused.MatchString(err.Error()):
		holder := "another process"
		if match := lockHolder.FindStringSubmatch(err.Error()); match != nil {
			holder = match[1]
		}
		return fault.Busy.Errorf("%s is held by %s", db.Path, holder).
			Hint("close that program or wait for its run to end; even a read-only connection keeps a writer out")
	default:
		return fault.Failed.Errorf("%s: cannot open the database: %s", db.Path, strings.TrimPrefix(err.Error(), "IO Error: ")).
			Hint("check the path given by --db or DUCKDB__PATH; if the file is damaged, restore a backup")
	}
}
