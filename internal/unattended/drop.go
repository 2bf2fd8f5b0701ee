package unattended

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flux/internal/filestamp"
	"flux/internal/settings"
	"flux/internal/store"
)

// unfinished is the looks before a CSV that stops in the middle of a line is taken as whole.
const unfinished = 15

// drop is a local folder that is polled, since notifications do not cross a network share.
type drop struct {
	root, db string
	own      []string         // the folders that flux itself writes to
	seen     map[string]state // at the last look
	told     map[string]state // when each last started a run
	still    map[string]int   // looks since each changed
	growing  []string         // those that a run would read half of
}

type state struct{ size, modified, changed int64 }

func newDrop(source settings.Source, s *settings.Settings) *drop {
	d := &drop{root: absolute(source.URL), db: s.DB, still: map[string]int{}}
	for _, path := range []string{source.ArchiveTo, s.Publish} {
		if path != "" {
			d.own = append(d.own, absolute(path))
		}
	}
	d.seen = d.look()
	d.told = maps.Clone(d.seen)
	return d
}

// settled reports, once, that some file is new or changed and has stopped growing.
func (d *drop) settled() (arrived bool) {
	previous, still := d.seen, d.still
	d.seen, d.still, d.growing = d.look(), map[string]int{}, nil
	maps.DeleteFunc(d.told, func(path string, _ state) bool { _, there := d.seen[path]; return !there })
	for path, now := range d.seen {
		switch {
		case now == d.told[path]:
		case now != previous[path]:
			d.growing = append(d.growing, path)
		case still[path] < unfinished && stopsInALine(path, now.size):
			d.growing, d.still[path] = append(d.growing, path), still[path]+1
		default:
			d.told[path], arrived = now, true
		}
	}
	return arrived
}

// stopsInALine reports whether a CSV lacks its last line end. Unlike other
// formats, it would land cut short.
func stopsInALine(path string, size int64) bool {
	if !slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	last := make([]byte, 1)
	_, _ = file.ReadAt(last, size-1) // an empty file is not finished either
	return last[0] != '\n'
}

func (d *drop) look() map[string]state {
	files := map[string]state{}
	root, database := d.root, store.OwnFilesOf(d.db)
	if info, err := os.Stat(root); err != nil {
		return map[string]state{root: {size: -1}} // a change like any other, so that a run reports it
	} else if info.IsDir() {
		root += string(filepath.Separator) // so that a link to a folder is followed
	}
	// What cannot be read is for the run to report.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if path != root && (slices.Contains(d.own, path) || strings.HasPrefix(entry.Name(), ".") || database.IsBeside(path) || filepath.Ext(path) == ".log") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if info, err := os.Stat(path); err == nil && !info.IsDir() && !database.IsDatabase(info) {
			files[path] = state{info.Size(), info.ModTime().UnixNano(), filestamp.Changed(info).UnixNano()}
		}
		return nil
	})
	return files
}

func absolute(path string) string {
	if resolved, err := filepath.Abs(path); err == nil {
		return resolved
	}
	return path
}
