//go:build unix

package store

import (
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

// keepOwner gives a copy the owner and the group of its original, as far as is allowed.
func keepOwner(path string, original os.FileInfo) {
	if stat, known := original.Sys().(*syscall.Stat_t); known && os.Chown(path, int(stat.Uid), int(stat.Gid)) != nil {
		_ = os.Chown(path, -1, int(stat.Gid))
	}
}

func isInUse(error) bool { return false }

// keepNewFilesPrivate is for those that DuckDB makes, such as the mark of a checkpoint.
func keepNewFilesPrivate() { syscall.Umask(0o077) }
