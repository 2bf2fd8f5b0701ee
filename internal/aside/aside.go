// Package aside writes a file under another name and then renames it, so that
// a failure leaves the previous file whole.
package aside

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"flux/internal/fault"
)

// Write replaces path with what fill writes, unless path is the database under
// any name. A new file is private to its owner; a replaced one keeps its mode.
func Write(path, database string, fill func(*os.File) error) error {
	target, mode := path, fs.FileMode(0o600)
	if old, err := os.Stat(path); err == nil {
		if db, err := os.Stat(database); err == nil && os.SameFile(old, db) {
			return fault.Usage.Errorf("%s is the database itself", path).Hint("give -o another name")
		}
		if !old.Mode().IsRegular() {
			return fault.Usage.Errorf("%s is not an ordinary file", path).Hint("give -o the name of a file")
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		mode = old.Mode().Perm()
	}
	file, err := os.CreateTemp(filepath.Dir(target), ".flux-*.part")
	if err != nil {
		return cannotWrite(path, err)
	}
	defer func() { _ = os.Remove(file.Name()) }()

	if err := fill(file); err != nil {
		_ = file.Close()
		if cause := (*fs.PathError)(nil); errors.As(err, &cause) && cause.Path == file.Name() {
			return cannotWrite(path, err)
		}
		return err
	}
	_ = file.Chmod(mode) // some network shares have no modes
	if err = errors.Join(file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func cannotWrite(path string, err error) error {
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = cause.Err // without the temporary name
	}
	return fault.Failed.Errorf("%s: cannot write the file: %w", path, err).
		Hint("check that its folder exists, is writable and has room, and that no program has the file open")
}
