package lander

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander/internal/source"
)

// ledger is what earlier runs settled: the files that need not be read again.
type ledger struct {
	files     map[version]outcome
	ignored   map[string]bool // by name, so that a dead file stays aside when it is copied
	asked     map[string]bool // names given to Ignore; true once found
	digest    string
	kept      map[string]store.KeptCopy // by location
	forgotten store.Tombstones
}

// version tells one content of a file from the next, without reading it.
type version struct {
	location                string
	size, modified, changed int64
}

type outcome struct {
	status store.Status
	cause  string
}

func versionOf(file source.File) version {
	v := version{location: file.Location, size: file.Size, modified: file.ModTime.UnixMicro()}
	if !file.Changed.IsZero() {
		v.changed = file.Changed.UnixMicro()
	}
	return v
}

// fluxAndKeys changes when a file that was left out may now be read: a flux or a
// key has been added.
func fluxAndKeys(opts Options) string {
	hash := sha256.New()
	keys := map[string]bool{}
	for _, from := range opts.Sources {
		for _, key := range from.Keys {
			keys[key.Key.Reveal()+key.IV.Reveal()] = true
		}
	}
	_, _ = fmt.Fprintln(hash, keys, opts.Limits) // printed in order
	for _, e := range opts.Catalog.Entries() {
		_, _ = fmt.Fprintln(hash, e.Family, e.Codes, e.Pattern, e.Roots, e.Marks, e.Needs, e.Title)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// openLedger applies Ignore and Unignore, then reads the ledger.
func openLedger(ctx context.Context, db *store.DB, opts Options) (*ledger, error) {
	l := &ledger{files: map[version]outcome{}, ignored: map[string]bool{}, asked: map[string]bool{}, digest: fluxAndKeys(opts)}
	if db == nil {
		return l, nil
	}
	if !opts.DryRun {
		if err := l.amend(ctx, db, opts); err != nil {
			return nil, err
		}
	}
	if db.IsCurrentFormat() {
		var keptErr, forgottenErr error
		l.kept, keptErr = store.KeptCopies(ctx, db)
		if l.forgotten, forgottenErr = store.ReadTombstones(ctx, db); keptErr != nil || forgottenErr != nil {
			return nil, errors.Join(keptErr, forgottenErr)
		}
	}
	files, err := db.SettledFiles(ctx, l.digest)
	for _, f := range files {
		l.files[version{f.Location, f.Size, f.Modified, f.Changed}] = outcome{f.Status, f.Cause}
		if f.IgnoredName != "" {
			l.ignored[f.IgnoredName] = true
		}
	}
	return l, err
}

const undoIgnore = "`flux land --unignore NAME` has it tried again"

func (l *ledger) amend(ctx context.Context, db *store.DB, opts Options) error {
	if err := store.EnsureRawViews(ctx, db, opts.Catalog.Families()); err != nil {
		return err
	}
	for _, name := range opts.Unignore {
		changed, err := store.Restate(ctx, db, baseName(name), store.Ignored, store.Rejected, "run `flux land` to try it again")
		if err != nil {
			return err
		}
		if changed == 0 {
			return fault.Usage.Errorf("%s is not set aside", name).Hint("`flux land --dry-run` lists the archives that are")
		}
	}
	for _, name := range opts.Ignore {
		name = baseName(name)
		if _, err := store.Restate(ctx, db, name, store.Rejected, store.Ignored, undoIgnore); err != nil {
			return err
		}
		statuses, err := store.StatusesOf(ctx, db, name)
		if err != nil {
			return err
		}
		if l.asked[name] = len(statuses) > 0; slices.Contains(statuses, store.Landed) && !slices.Contains(statuses, store.Ignored) {
			return fault.Usage.Errorf("--ignore %s: this file has landed, and only a rejected one can be set aside", name).
				Hint("`flux forget %s` withdraws its documents", name)
		}
	}
	return nil
}

// settled returns what became of this very file, or a zero outcome.
func (l *ledger) settled(file source.File) outcome {
	v := versionOf(file)
	return cmp.Or(l.files[v], l.files[version{v.location, v.size, v.modified, 0}])
}

// note keeps a file that two sources share from being read twice.
func (l *ledger) note(a *archive) {
	if a.status != store.Rejected {
		l.files[versionOf(a.File)] = outcome{a.status, a.cause}
	}
}

// setsAside reports whether name is given to Ignore and new to the ledger.
func (l *ledger) setsAside(name string) bool {
	known, asked := l.asked[name]
	if asked {
		l.asked[name] = true
	}
	return asked && !known
}

// unmatched refuses a name given to Ignore that is nowhere, as a likely typo.
func (l *ledger) unmatched() error {
	var all []error
	for _, name := range slices.Sorted(maps.Keys(l.asked)) {
		if !l.asked[name] {
			all = append(all, fault.Usage.Errorf("--ignore %s: no archive has this name", name).Hint("`flux audit` names the rejected archives"))
		}
	}
	return errors.Join(all...)
}
