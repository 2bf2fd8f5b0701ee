package lander

import (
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
	files   map[version]outcome
	ignored map[string]bool // by name, so that a dead file stays aside when it is copied
	asked   map[string]bool // names given to Ignore; true once found
	digest  string
}

// version tells one content of a file from the next, without reading it.
type version struct {
	location       string
	size, modified int64
}

type outcome struct {
	status status
	cause  string
}

func versionOf(file source.File) version {
	return version{file.Location, file.Size, file.ModTime.UnixMicro()}
}

// knowledge changes when a file that was a stranger may no longer be one: a
// flux or a key has been added.
func knowledge(opts Options) string {
	hash := sha256.New()
	keys := map[string]bool{}
	for _, from := range opts.Sources {
		for _, key := range from.Keys {
			keys[string(key.Key)+string(key.IV)] = true
		}
	}
	_, _ = fmt.Fprintln(hash, keys) // printed in order
	for _, e := range opts.Catalog.Entries() {
		_, _ = fmt.Fprintln(hash, e.Family, e.Codes, e.Pattern, e.Roots, e.Marks, e.Needs)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// openLedger applies Ignore and Unignore, then reads the ledger.
func openLedger(ctx context.Context, db *store.DB, opts Options) (*ledger, error) {
	l := &ledger{files: map[version]outcome{}, ignored: map[string]bool{}, asked: map[string]bool{}, digest: knowledge(opts)}
	if db == nil {
		return l, nil
	}
	if !opts.DryRun {
		if err := l.amend(ctx, db, opts); err != nil {
			return nil, err
		}
	}
	type row struct {
		version
		outcome
		name string
	}
	rows, err := store.Select(ctx, db, func(r *row) []any {
		return []any{&r.location, &r.size, &r.modified, &r.status, &r.cause, &r.name}
	}, `select location, size, coalesce(epoch_us(modified_at), 0), status,
			if(status = 'unknown', coalesce(cause, ''), ''), if(status = 'ignored' and hint is not null, name, '')
		from flux_private.archives
		where status = 'ignored' or (status <> 'rejected' and coalesce(left_out_under = ?, true))`, l.digest)
	for _, r := range rows {
		l.files[r.version] = r.outcome
		if r.name != "" {
			l.ignored[r.name] = true
		}
	}
	return l, err
}

const undoIgnore = "`flux land --unignore NAME` has it tried again"

func (l *ledger) amend(ctx context.Context, db *store.DB, opts Options) error {
	var families []string
	for _, e := range opts.Catalog.Entries() {
		families = append(families, e.Family)
	}
	if err := store.EnsureRawViews(ctx, db, families); err != nil {
		return err
	}
	for _, name := range opts.Unignore {
		changed, err := store.Column[string](ctx, db, `update flux_private.archives set status = 'rejected', hint = 'run `+"`flux land`"+` to try it again'
			where name = ? and status = 'ignored' returning name`, baseName(name))
		if err != nil {
			return err
		}
		if len(changed) == 0 {
			return fault.Usage.Errorf("%s is not set aside", name).Hint("`flux land --dry-run` lists the archives that are")
		}
	}
	for _, name := range opts.Ignore {
		name = baseName(name)
		_, err := db.ExecContext(ctx, "update flux_private.archives set status = 'ignored', hint = ? where name = ? and status = 'rejected'", undoIgnore, name)
		if err != nil {
			return err
		}
		var known bool
		if err := db.QueryRowContext(ctx, "select count(*) > 0 from flux_private.archives where name = ?", name).Scan(&known); err != nil {
			return err
		}
		l.asked[name] = known
	}
	return nil
}

// settled returns what became of this very file, or a zero outcome.
func (l *ledger) settled(file source.File) outcome { return l.files[versionOf(file)] }

// note keeps a file that two sources share from being read twice.
func (l *ledger) note(a *archive) {
	if a.status != rejected {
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

// forgetOpenedFolders drops the rejects of folders that files have since come from.
func forgetOpenedFolders(ctx context.Context, db *store.DB) error {
	return store.Exec(ctx, db, `delete from flux_private.archives folder
		where status = 'rejected' and starts_with(cause, 'cannot read this ') and exists (
			from flux_private.archives file
			where file.seen_at > folder.seen_at and starts_with(replace(file.location, '\', '/'), replace(folder.location, '\', '/') || '/')
		)`)
}

// excuseReplaced sets aside the bad copies of archives that have landed from
// elsewhere, and returns their locations. Only a name with its publication
// time in it is sure to mean the same archive.
func excuseReplaced(ctx context.Context, db *store.DB) ([]string, error) {
	return store.Column[string](ctx, db, `update flux_private.archives bad
		set status = 'ignored', cause = 'a good copy has landed; this one: ' || cause, hint = null
		where status = 'rejected' and published_at is not null and exists (
			from flux_private.archives good
			where good.status = 'landed' and good.name = bad.name and good.location <> bad.location and not starts_with(good.location, ?)
		) and location not in (select location from flux_private.archives where status = 'landed')
		returning location`, importedFrom)
}
