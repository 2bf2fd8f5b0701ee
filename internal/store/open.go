package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/scratch"
)

// Open opens the database, creating or migrating it unless it is read-only.
// A file that is not ours, or is newer than this program, is refused untouched.
func Open(ctx context.Context, opts Options) (*DB, error) {
	file, err := aside.Target(opts.Path)
	if err != nil {
		return nil, err
	}
	rights, err := aside.RightsOf(file)
	if errors.Is(err, fs.ErrNotExist) && opts.ReadOnly {
		return nil, fault.Failed.Errorf("%s: no such database", opts.Path).Hint("`flux run` creates it; --db names another")
	}
	if err != nil {
		rights = aside.New(0o600)
	}
	db, err := start(opts)
	if err != nil {
		return nil, err
	}
	db.file, db.rights = file, rights
	if err := db.open(ctx); err != nil {
		return nil, errors.Join(err, db.shutDown())
	}
	return db, nil
}

func (db *DB) open(ctx context.Context) error {
	if db.opts.ReadOnly {
		return db.opts.await(ctx, func() (err error) {
			if db.format, err = db.openToRead(ctx); db.format < FormatVersion() && err == nil {
				db.opts.Library = nil
			}
			return err
		})
	}
	_ = os.MkdirAll(filepath.Dir(db.file), 0o750) // taking the lock says best what is wrong
	if err := db.opts.await(ctx, func() error { return db.lock.take(db.file, db.rights) }); err != nil {
		return err
	}
	keepNewFilesPrivate()
	db.settleReplaced()
	scratch.Sweep(filepath.Dir(db.file))
	if _, err := os.Stat(db.file); errors.Is(err, fs.ErrNotExist) {
		if err := db.create(ctx); err != nil {
			return fault.Failed.Errorf("%s: cannot create the database: %w", db.Path, err).
				Hint("check that its folder is writable and has room, or name another path with --db")
		}
	}
	if err := db.opts.await(ctx, func() error { return db.openToWrite(ctx) }); err != nil {
		return err
	}
	db.format = FormatVersion()
	db.SetMaxIdleConns(2 * db.Threads) // a run is hundreds of short statements
	return db.takeInRuns(ctx)
}

// With runs do on the database, and closes it. If do fails, a Rewrite is given up, and so is an interrupted upgrade.
func With(ctx context.Context, opts Options, do func(*DB) error) error {
	db, err := Open(ctx, opts)
	if err != nil {
		return err
	}
	if err = do(db); opts.Rewrite && err != nil || db.upgrading && ctx.Err() != nil {
		return errors.Join(err, db.shutDown())
	}
	return errors.Join(err, db.Close())
}

// create builds an empty database aside and moves it into place, so that a
// kill leaves no half-made file and the file is never readable by others.
func (db *DB) create(ctx context.Context) error {
	dir, err := scratch.New(filepath.Dir(db.file))
	if err != nil {
		return err
	}
	defer func() { _ = dir.Remove() }()
	made := dir.Join("new.duckdb")
	if err = db.attach(ctx, made, toCreate); err == nil {
		err = db.migrate(ctx, 0)
	}
	if err == nil {
		err = db.Save(ctx)
	}
	if err := errors.Join(err, db.detach(ctx)); err != nil {
		return err
	}
	if err := errors.Join(os.Chmod(made, 0o600), db.setAsideLog()); err != nil {
		return err
	}
	return os.Rename(made, db.file)
}
