// Package scratch makes private temporary folders. Each is locked while its
// command lives, so the next command can tell what a killed one has left.
package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// The second file says that the first has been locked.
const lockName, heldName = ".lock", ".held"

var ours = regexp.MustCompile(`^\.?flux-\d+\.part$`)

// Dir is a folder that only its owner can read.
type Dir struct {
	Path string
	lock *flock.Flock
}

// New makes a hidden one in parent or, if parent is empty, one among the
// system's temporary files. It first sweeps that place.
func New(parent string) (*Dir, error) {
	pattern := ".flux-*.part"
	if parent == "" {
		parent, pattern = os.TempDir(), pattern[1:]
	}
	Sweep(parent)
	path, err := os.MkdirTemp(parent, pattern)
	if err != nil {
		return nil, err
	}
	d := &Dir{path, flock.New(filepath.Join(path, lockName))}
	if held, _ := d.lock.TryLock(); held { // some network shares have no locks
		_ = os.WriteFile(d.Join(heldName), nil, 0o600)
	}
	return d, nil
}

// Join returns the path of a file in the folder.
func (d *Dir) Join(name string) string { return filepath.Join(d.Path, name) }

// Remove deletes the folder and all that it holds.
func (d *Dir) Remove() error { return errors.Join(d.lock.Close(), RemoveAll(d.Path)) }

// Sweep removes from parent the folders of the commands that are gone.
func Sweep(parent string) {
	dir, err := os.Open(parent)
	if err != nil {
		return
	}
	names, _ := dir.Readdirnames(0)
	_ = dir.Close()
	for _, name := range names {
		if path := filepath.Join(parent, name); ours.MatchString(name) && isAbandoned(path) {
			_ = RemoveAll(path)
		}
	}
}

func isAbandoned(path string) bool {
	if _, err := os.Stat(filepath.Join(path, heldName)); err != nil {
		info, err := os.Lstat(path)
		return err == nil && time.Since(info.ModTime()) > 24*time.Hour
	}
	lock := flock.New(filepath.Join(path, lockName))
	free, _ := lock.TryLock()
	_ = lock.Close()
	return free
}

// RemoveAll is os.RemoveAll, through the older call that Wine and some of Windows's shares alone have.
func RemoveAll(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() && runtime.GOOS == "windows" {
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			_ = RemoveAll(filepath.Join(path, entry.Name())) // the folder then says so
		}
	}
	return os.RemoveAll(path)
}
