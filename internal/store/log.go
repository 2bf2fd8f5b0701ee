package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"flux/internal/fault"
	"flux/internal/scratch"
)

// Other programs leave a log beside the database when they are killed, and DuckDB replays
// it onto whatever file has that name. So a file says which log is not its own: the one that
// it has already taken in or, for a backup, any.

const anyLog = "any"

func logPath(file string) string { return file + ".wal" }

// logFiles returns the log, then those that DuckDB keeps during a checkpoint and a recovery.
func logFiles(file string) []string {
	return []string{logPath(file), logPath(file) + ".checkpoint", logPath(file) + ".recovery"}
}

// logDigest is empty if there is no log.
func logDigest(file string) string {
	log, err := os.Open(logPath(file))
	if err != nil {
		return ""
	}
	defer func() { _ = log.Close() }()
	hash := sha256.New()
	_, _ = io.Copy(hash, log) // the replay reports a log that cannot be read
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (db *DB) disownLog(ctx context.Context, digest string) error {
	return Exec(ctx, db, "update "+Catalog+".flux_private.format set stale_log = "+Literal(digest))
}

// link is a variable so that a test can stand for a file system that has no hard links.
var link = os.Link

// disownedLog asks the file under another name, beside which there is no log.
func (db *DB) disownedLog(ctx context.Context) (string, error) {
	original, err := holdToRead(db.file)
	if err != nil {
		return "", nil //nolint:nilerr // the log is that of a program at work, or opening the file says what is wrong
	}
	defer func() { _ = original.Close() }()
	dir, err := db.rights.Scratch(filepath.Dir(db.file))
	if err != nil {
		if dir, err = scratch.New(""); err != nil {
			return "", err
		}
	}
	defer func() { _ = dir.Remove() }()
	alone := dir.Join("alone")
	if link(db.file, alone) != nil {
		if err := writeCopy(original, alone); err != nil {
			return "", err
		}
	}
	stale := ""
	if db.attach(ctx, alone, toRead) == nil {
		_ = db.QueryRowContext(ctx, "select stale_log from "+Catalog+".flux_private.format").Scan(&stale) // format 1 does not say
	}
	return stale, db.detach(ctx)
}

func (db *DB) setAsideStaleLog(ctx context.Context) error {
	if _, err := os.Stat(logPath(db.file)); err != nil {
		return nil //nolint:nilerr // there is none
	}
	stale, err := db.disownedLog(ctx)
	if err != nil {
		return fault.Failed.Errorf("%s: cannot tell whether %s is its log: %w", db.Path, logPath(db.file), err).
			Hint("its folder needs room for a second database; if this one was restored, move the log away")
	}
	switch stale {
	case anyLog:
		return db.setAsideLog()
	case "":
	case logDigest(db.file):
		return removeLog(db.file)
	}
	return nil
}

// setAsideLog renames a log that is not this file's. An empty one just goes.
func (db *DB) setAsideLog() error {
	for _, log := range logFiles(db.file) {
		if info, err := os.Stat(log); err == nil && info.Size() > 0 {
			kept := log + ".stale-" + time.Now().Format("20060102150405")
			_ = os.Chmod(log, 0o600) // some network shares have no modes
			if err := os.Rename(log, kept); err != nil {
				return fault.Failed.Errorf("%s is the log of an earlier database, and cannot be moved: %w", log, errors.Unwrap(err)).
					Hint("move it away, and run again")
			}
			db.opts.say(fmt.Sprintf("a log from before %s was deleted or restored is set aside as %s", db.Path, filepath.Base(kept)))
		}
	}
	return removeLog(db.file)
}

func removeLog(file string) error {
	for _, log := range logFiles(file) {
		if err := os.Remove(log); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
