package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flux/internal/aside"
)

// OwnFiles tells a database and what lies beside it from the other files of a source folder, whatever
// the links. None of them may be opened: closing the database again would release DuckDB's lock.
type OwnFiles struct {
	database fs.FileInfo // nil if there is none
	names    []string    // as given, and as resolved
}

// OwnFilesOf looks at the database as it is now.
func OwnFilesOf(path string) OwnFiles {
	own := OwnFiles{names: []string{path}}
	own.database, _ = os.Stat(path)
	if target, err := aside.Target(path); err == nil {
		own.names = append(own.names, target)
	}
	return own
}

// IsDatabase reports whether a local file is the database itself.
func (o OwnFiles) IsDatabase(info fs.FileInfo) bool { return os.SameFile(o.database, info) }

// IsBeside reports whether a local file is its lock, its log, or another that flux keeps there.
func (o OwnFiles) IsBeside(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".flux-") || slices.ContainsFunc(o.names, func(database string) bool {
		base := filepath.Base(database)
		isNamedSo := name == lockPath(base) || name == waitingRunsPath(base) ||
			strings.HasPrefix(name, logPath(base)) || strings.HasPrefix(name, base+replacedMark)
		return isNamedSo && aside.IsSameFile(filepath.Dir(path), filepath.Dir(database))
	})
}
