// Package aside writes a file in another place and then renames it, so that a failure leaves
// the previous file whole. A file that is replaced keeps its owner, group, access list and links to it.
package aside

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/fault"
)

// File is a file to write.
type File struct {
	Path     string
	Database string // what Path must not be, under any name
	New      Rights // if there is none to replace; by default it is its owner's alone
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
	target, err := Target(f.Path)
	if err != nil {
		return err
	}
	if IsSameFile(target, f.Database) {
		return fault.Usage.Errorf("%s is the database itself", f.Path).Hint("choose another name")
	}
	if old, err := os.Stat(target); err == nil && !old.Mode().IsRegular() {
		return fault.Usage.Errorf("%s is not an ordinary file", f.Path).Hint("give the name of a file")
	}
	rights, err := RightsOf(target)
	if err != nil {
		rights = cmp.Or(f.New, New(0o600))
	}
	dir, err := rights.Scratch(filepath.Dir(target))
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
	if err := Replace(made, target, rights); err != nil {
		return f.cannotWrite(err)
	}
	return nil
}

// Replace puts a finished file, from a folder beside it, in the place of target.
// Whoever has the old one open keeps it.
func Replace(made, target string, rights Rights) error {
	file, err := os.OpenFile(made, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	rights.GiveTo(made)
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
