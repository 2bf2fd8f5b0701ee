//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// isHeld reports whether DuckDB could not open a file because of another process.
func isHeld(_ string, _ bool, err error) bool {
	return strings.Contains(err.Error(), "Could not set lock")
}

// holdToRead opens a file as one of DuckDB's readers does, which keeps its writers out. The
// lock is lost as soon as this process closes any descriptor of that file.
func holdToRead(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err == nil && syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_RDLCK}) != nil {
		_ = file.Close()
		return nil, heldError{holder: "another process"}
	}
	return file, err
}

// isUnused reports whether no program has the database open.
func isUnused(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	defer func() { _ = file.Close() }()
	holder := syscall.Flock_t{Type: syscall.F_WRLCK}
	return syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &holder) == nil && holder.Type == syscall.F_UNLCK
}

func isInUse(error) bool { return false }

// keepNewFilesPrivate is for those that DuckDB makes, such as the mark of a checkpoint.
func keepNewFilesPrivate() { syscall.Umask(0o077) }
