package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/scratch"
)

// workingCopy is where a writer works when it cannot, or must not, change the file itself.
// The file stays as it was until the copy is renamed over it.
type workingCopy struct {
	*scratch.Dir
	original *os.File // held all along, so that no other program writes to it meanwhile
	log      string   // the digest of the one that it had
}

const copyName = "copy.duckdb"

// IsCopy reports whether what is written counts only once the database has been closed.
func (db *DB) IsCopy() bool { return db.copy != nil }

func (db *DB) attachCopy(ctx context.Context) (err error) {
	c := &workingCopy{}
	if c.original, err = holdToRead(db.file); err != nil {
		return err
	}
	db.copy, c.log = c, logDigest(db.file)
	if c.Dir, err = db.rights.Scratch(filepath.Dir(db.file)); err == nil {
		err = writeCopy(c.original, c.Join(copyName))
	}
	for i, log := range logFiles(db.file) {
		if err == nil {
			if err = CopyFile(log, logFiles(c.Join(copyName))[i]); errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
		}
	}
	if err != nil {
		return fault.Failed.Errorf("%s: cannot make a working copy: %w", db.Path, err).Hint("its folder needs room for a second database")
	}
	if c.log != "" { // it is taken in as any program would, which removes it
		if err := db.attach(ctx, c.Join(copyName), "type duckdb"); err != nil {
			return err
		}
		if err := errors.Join(Exec(ctx, db, "checkpoint "+Catalog), db.detach(ctx), removeLog(c.Join(copyName))); err != nil {
			return err
		}
	}
	return db.attach(ctx, c.Join(copyName), toWrite)
}

// install puts the copy, which is closed, in the place of the file.
func (db *DB) install(ctx context.Context, name string) error {
	c := db.copy
	rights, err := aside.RightsOf(db.file)
	if err != nil {
		return err
	}
	err = db.opts.await(ctx, func() error {
		err := aside.Replace(c.Join(name), db.file, rights)
		if isInUse(err) {
			err = db.replaceInTwoSteps(c.Join(name))
		}
		if isInUse(err) {
			return heldError{holder: "a reader that does not let it be replaced"}
		}
		return err
	})
	if err != nil || c.log == "" {
		return err
	}
	return removeLog(db.file)
}

// replacedMark is in the name of a file that has made way for its copy.
const replacedMark = ".replaced-"

// replaceInTwoSteps is for a Windows that can rename an open file, but not put another in its place.
func (db *DB) replaceInTwoSteps(made string) error {
	old := fmt.Sprint(db.file, replacedMark, time.Now().UnixMilli())
	if err := os.Rename(db.file, old); err != nil {
		return err
	}
	defer db.settleReplaced()
	return os.Rename(made, db.file)
}

// settleReplaced puts back a file whose copy never took its place, and removes the others.
func (db *DB) settleReplaced() {
	entries, _ := os.ReadDir(filepath.Dir(db.file))
	for _, entry := range slices.Backward(entries) {
		old := filepath.Join(filepath.Dir(db.file), entry.Name())
		if !strings.HasPrefix(old, db.file+replacedMark) {
			continue
		}
		if _, err := os.Stat(db.file); errors.Is(err, fs.ErrNotExist) {
			_ = os.Rename(old, db.file)
		} else if err == nil {
			_ = os.Remove(old) // it goes when its last reader does
		}
	}
}

func (c *workingCopy) remove() error {
	if c == nil {
		return nil
	}
	err := c.original.Close()
	if c.Dir != nil {
		err = errors.Join(err, c.Remove())
	}
	return err
}

// CopyFile makes a copy that only its owner can read.
func CopyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	return errors.Join(writeCopy(in, to), in.Close())
}

func writeCopy(in *os.File, to string) error {
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
