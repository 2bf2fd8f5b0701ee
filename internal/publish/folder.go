package publish

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/scratch"
	"flux/internal/store"
)

const (
	manifestName = ".flux.json"     // which of the folder's files are ours, and what they hold
	ownerName    = ".flux-database" // the path from the folder to the database that writes to it
)

// entry is what the manifest says of a file.
type entry struct {
	Version string `json:"version"` // of its table
	Rows    string `json:"rows"`    // a sum of them
	File    string `json:"file"`    // its size and time when it had these
	Rights  string `json:"rights"`  // the folder's, when it last took them
}

// folder is where one database publishes.
type folder struct {
	path, database string
	rights         aside.Rights // of a new file
	entries, saved map[string]entry
}

func openFolder(path, database string) (*folder, error) {
	path, err := aside.Target(path)
	if err != nil {
		return nil, err
	}
	owner, err := aside.RightsOf(database)
	if err != nil {
		return nil, err
	}
	if err := owner.MakeFolder(path, 0o700); err != nil {
		return nil, err
	}
	f := &folder{path: path, database: database, entries: map[string]entry{}}
	if f.rights, err = aside.RightsIn(path); err != nil {
		return nil, err
	}
	if err := f.claim(); err != nil {
		return nil, err
	}
	scratch.Sweep(path)
	text, _ := os.ReadFile(f.file(manifestName).Path)
	_ = json.Unmarshal(text, &f.entries) // without it, every file is written
	f.saved = maps.Clone(f.entries)
	return f, nil
}

func (f *folder) file(name string) aside.File {
	return aside.File{Path: filepath.Join(f.path, name), Database: f.database, New: f.rights}
}

// claim refuses a folder that another database, which still exists, publishes to.
func (f *folder) claim() error {
	ours, err := aside.Target(f.database)
	if err != nil {
		return err
	}
	mark := f.file(ownerName)
	if written, _ := os.ReadFile(mark.Path); len(written) > 0 {
		theirs := string(written)
		if !filepath.IsAbs(theirs) {
			theirs = filepath.Join(f.path, theirs)
		}
		if aside.IsSameFile(theirs, ours) {
			return nil
		}
		if _, err := os.Stat(theirs); err == nil {
			return fault.Usage.Errorf("%s holds the tables of %s, and was left as it is", f.path, theirs).
				Hint("give each database a folder of its own; to hand this one over, delete %s", mark.Path)
		}
	}
	if relative, err := filepath.Rel(f.path, ours); err == nil { // so that both can be moved together
		ours = relative
	}
	return mark.Write(func(out *os.File) error { _, err := out.WriteString(ours); return err })
}

// keepOnly removes our files of other tables. It lists the new ones before they are written,
// so that a kill leaves none that is not known to be ours.
func (f *folder) keepOnly(tables map[string]store.Built) error {
	for name := range f.entries {
		if _, stays := tables[name]; stays || filepath.Base(name) != name {
			continue
		}
		if err := os.Remove(f.file(name).Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		delete(f.entries, name)
	}
	for name := range tables {
		if _, isListed := f.entries[name]; !isListed {
			f.entries[name] = entry{}
		}
	}
	return f.saveManifest()
}

func (f *folder) saveManifest() error {
	if maps.Equal(f.saved, f.entries) {
		return nil
	}
	f.saved = maps.Clone(f.entries)
	return f.file(manifestName).Write(func(out *os.File) error { return json.NewEncoder(out).Encode(f.entries) })
}
