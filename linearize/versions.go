package linearize

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flux/internal/filestamp"
)

// news is how a model's inputs differ from those that its table reflects.
type news struct {
	seen    string   // their versions now
	inputs  []string // the names of all that changed
	tables  []*node  // those that changed, and listed where
	raw     bool     // documents have landed
	unknown bool     // some input changed, and nothing says where
	large   bool     // that input is more than a batch
}

// filesInput stands, among the inputs of a model, for the files that it opens.
const filesInput = "files"

func (w news) any() bool { return len(w.tables) > 0 || w.raw || w.unknown }

func (e *engine) news(n *node) (news, error) {
	var w news
	var now []string
	seen := strings.Fields(n.built.Seen)
	changed := func(name, version string) bool {
		now = append(now, name+"="+version)
		if slices.Contains(seen, name+"="+version) {
			return false
		}
		w.inputs = append(w.inputs, name)
		return true
	}
	for _, table := range n.tables {
		theirs := e.outcomes[table]
		switch {
		case !changed(table.Name, fmt.Sprint(table.built.Version)):
		case theirs.changes != "" && slices.Contains(seen, fmt.Sprint(table.Name, "=", theirs.before.Version)):
			w.tables = append(w.tables, table)
		default:
			w.unknown, w.large = true, w.large || table.built.Rows > int64(n.batchRows)
		}
	}
	for _, name := range n.ledger {
		if family, isRaw := strings.CutPrefix(name, rawPrefix); isRaw {
			w.raw = changed(name, fmt.Sprint(e.changes[family])) || w.raw || len(e.stuck[n.Name]) > 0
			continue
		}
		version, err := e.ledgerVersions[name]()
		if err != nil {
			return w, err
		}
		w.unknown = changed(name, version) || w.unknown
	}
	if len(n.files) > 0 {
		w.unknown = changed(filesInput, filesVersion(n.files)) || w.unknown
	}
	w.seen = strings.Join(now, " ")
	return w, nil
}

// filesVersion changes when a file that fits one of the patterns does. A path that
// the model computes cannot be followed, so it counts as changed at every run.
func filesVersion(patterns []string) string {
	var stamps []string
	for _, pattern := range patterns {
		folder, _, recursive := strings.Cut(pattern, "**")
		paths, _ := filepath.Glob(pattern)
		if recursive {
			_ = filepath.WalkDir(filepath.Clean(folder), func(path string, _ fs.DirEntry, _ error) error { paths = append(paths, path); return nil })
		}
		if len(paths) == 0 {
			return rand.Text()
		}
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				stamps = append(stamps, fmt.Sprint(info.Name(), info.Size(), info.ModTime().UnixNano(), filestamp.Changed(info).UnixNano()))
			}
		}
	}
	return digest(stamps...)
}

// through returns the newest delivery that a model reflects, given its inputs as they stand.
func (n *node) through() int64 {
	through := n.target
	for _, table := range n.tables {
		if table.built.Through < table.target {
			through = min(through, table.built.Through)
		}
	}
	return through
}
