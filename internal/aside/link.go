package aside

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"flux/internal/fault"
)

// Target returns the absolute path of the file that a name stands for, which need not exist yet. It is
// never a link. A link that leads nowhere is refused, as its volume may only be away.
func Target(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return filepath.Abs(resolved)
	}
	if to, isNoLink := os.Readlink(path); isNoLink == nil {
		cause := "cannot be reached"
		if errors.Is(err, fs.ErrNotExist) {
			cause = "is not there"
		}
		return "", fault.Failed.Errorf("%s is a link to %s, which %s", path, to, cause).
			Hint("bring its volume back; to start anew, remove the link, or name its target instead")
	}
	if filepath.Dir(path) == path {
		return filepath.Abs(path)
	}
	folder, err := Target(filepath.Dir(path))
	return filepath.Join(folder, filepath.Base(path)), err
}

// IsSameFile reports whether two names are those of one file that exists.
func IsSameFile(one, other string) bool {
	first, firstErr := os.Stat(one)
	second, secondErr := os.Stat(other)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
