// Package aside writes a file in another place and then renames it, so that
// a failure leaves the previous file whole.
package aside

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/fault"
	"flux/internal/scratch"
)

// File is a file to write. A new one is private to its owner, and a replaced one keeps its mode.
type File struct {
	Path     string
	Database string      // what Path must not be, under any name
	Mode     fs.FileMode // if set, overrides that
}

// Write replaces the file with what fill writes.
func (f File) Write(fill func(*os.File) error) error {
	return f.Make(func(path string) error {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		err = fill(file)
		return cmp.Or(err, file.Close())
	})
}

// Make replaces the file with the one that create makes, and closes, at the path that it is given.
func (f File) Make(create func(path string) error) error {
	target, mode := f.Path, fs.FileMode(0o600)
	if old, err := os.Stat(f.Path); err == nil {
		if db, err := os.Stat(f.Database); err == nil && os.SameFile(old, db) {
			return fault.Usage.Errorf("%s is the database itself", f.Path).Hint("choose another name")
		}
		if !old.Mode().IsRegular() {
			return fault.Usage.Errorf("%s is not an ordinary file", f.Path).Hint("give the name of a file")
		}
		if target, err = filepath.EvalSymlinks(f.Path); err != nil {
			return err
		}
		mode = old.Mode().Perm()
	}
	parent, err := filepath.Abs(filepath.Dir(target))
	if err != nil {
		return err
	}
	dir, err := scratch.New(parent)
	if err != nil {
		return f.cannotWrite(err)
	}
	defer func() { _ = dir.Remove() }()

	made := dir.Join("new")
	if err := create(made); err != nil {
		if cause, isOurs := errors.AsType[*fs.PathError](err); isOurs && strings.HasPrefix(cause.Path, dir.Path) {
			return f.cannotWrite(err)
		}
		return err
	}
	if err := Replace(made, target, cmp.Or(f.Mode, mode)); err != nil {
		return f.cannotWrite(err)
	}
	return nil
}

// Replace puts a finished file, from a folder beside it, in the place of target.
// Whoever has the old one open keeps it.
func Replace(made, target string, mode fs.FileMode) error {
	file, err := os.OpenFile(made, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	_ = file.Chmod(mode) // some network shares have no modes
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	// Unlike os.Rename, this can replace an open file on Windows too, if its reader allows.
	root, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return os.Rename(made, target)
	}
	defer func() { _ = root.Close() }()
	err = root.Rename(filepath.Join(filepath.Base(filepath.Dir(made)), filepath.Base(made)), filepath.Base(target))
	if folder, err := root.Open("."); err == nil {
		_, _ = folder.Sync(), folder.Close() // so that the name outlasts a power cut, where the system can
	}
	return err
}

func (f File) cannotWrite(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the temporary name
	}
	return fault.Failed.Errorf("%s: cannot write the file: %w", f.Path, err).
		Hint("check that its folder exists, is writable and has room, and that no program has the file open")
}
