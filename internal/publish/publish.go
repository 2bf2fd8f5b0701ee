// Package publish keeps a folder of Parquet files in step with the tables, for tools that stay connected.
package publish

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/read/export"
	"flux/internal/read/query"
	"flux/internal/store"
)

const extension = ".parquet"

// Update replaces the files whose rows have changed, and removes those of tables that are gone.
func Update(ctx context.Context, db *store.DB, dir string) error {
	err := update(ctx, db, dir)
	if _, isPath := errors.AsType[*fs.PathError](err); isPath && fault.HintOf(err) == "" {
		return fault.Failed.Errorf("cannot publish the tables: %w", err).Hint("check the folder that `publish:` names; the database itself is up to date")
	}
	return err
}

func update(ctx context.Context, db *store.DB, dir string) error {
	f, err := openFolder(dir, db.Path)
	if err != nil {
		return err
	}
	tables, err := store.AllBuilt(ctx, db)
	if err != nil {
		return err
	}
	origin, err := store.Origin(ctx, db)
	if err != nil {
		return err
	}
	published := map[string]store.Built{}
	for _, t := range tables {
		if name := t.Name + extension; isPublished(t) {
			published[name] = t
		}
	}
	if err := f.keepOnly(published); err != nil {
		return err
	}
	var failures []error
	for name, t := range published {
		failures = append(failures, f.refresh(ctx, db, name, t, versionOf(t, origin)))
	}
	return errors.Join(append(failures, f.saveManifest())...)
}

func isPublished(t store.Built) bool {
	return t.Schema != store.Staging && !t.IsGone() && !strings.HasPrefix(t.Name, "_") && filepath.Base(t.Name) == t.Name
}

// versionOf stays the same only while the rows do. It is empty for a table that no model makes.
func versionOf(t store.Built, origin string) string {
	if t.Fingerprint == "" {
		return ""
	}
	return fmt.Sprint(origin, t.Fingerprint, " ", t.Version, " ", t.Rows)
}

// refresh writes a table's file, unless it already has those rows.
func (f *folder) refresh(ctx context.Context, db *store.DB, name string, t store.Built, version string) error {
	file, was := f.file(name), f.entries[name]
	if was.File != stampOf(file.Path) { // it has changed since the manifest was written
		was.Version, was.Rows = "", ""
	}
	f.followRights(name)
	if version != "" && version == was.Version {
		return nil
	}
	rows, err := query.Own(ctx, db, t.Name, "from "+t.Table())
	if err != nil {
		return err
	}
	now := entry{Version: version, Rights: f.rights.String()}
	const sum = "select concat(md5(?), ' ', count(*), ' ', sum(hash(*columns(*)))) from "
	if err := db.QueryRowContext(ctx, sum+t.Table(), fmt.Sprint(rows.Columns)).Scan(&now.Rows); err != nil {
		return err
	}
	if now.Rows != was.Rows {
		if err := file.Make(func(path string) error { _, err := export.WriteParquet(ctx, db, rows, path); return err }); err != nil {
			return err
		}
	}
	now.File = stampOf(file.Path)
	f.entries[name] = now
	return nil
}

func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "absent"
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
}

// followRights gives a file those of the folder if these have changed. Until then it keeps its own.
func (f *folder) followRights(name string) {
	path, known := f.file(name).Path, f.entries[name]
	own, err := aside.RightsOf(path)
	switch {
	case err != nil:
		return
	case known.Rights != f.rights.String():
		f.rights.GiveTo(path)
	case own != own.WithoutOthers():
		own.WithoutOthers().GiveTo(path)
	}
	known.Rights = f.rights.String()
	f.entries[name] = known
}
