// Package publish keeps a folder of Parquet files in step with the tables, for tools that stay connected.
package publish

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/read/export"
	"flux/internal/read/query"
	"flux/internal/scratch"
	"flux/internal/store"
)

// manifestName is the file that says which of the folder's files are ours, and what they hold.
const manifestName = ".flux.json"

type entry struct {
	Version string `json:"version"` // while it stays, so do the rows; empty for a table that no model makes
	Rows    string `json:"rows"`    // a sum of them
}

// Update replaces the files whose rows have changed, and removes those of tables that are gone.
func Update(ctx context.Context, db *store.DB, dir string) error {
	err := update(ctx, db, dir)
	if _, isPath := errors.AsType[*fs.PathError](err); isPath && fault.HintOf(err) == "" {
		return fault.Failed.Errorf("cannot publish the tables: %w", err).Hint("check the folder that `publish:` names; the database itself is up to date")
	}
	return err
}

func update(ctx context.Context, db *store.DB, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	folder, err := os.Stat(dir)
	if err != nil {
		return err
	}
	scratch.Sweep(dir)
	file := func(name string) aside.File {
		return aside.File{Path: filepath.Join(dir, name), Database: db.Path, Mode: folder.Mode().Perm()&0o666 | 0o600}
	}
	before, now := map[string]entry{}, map[string]entry{}
	text, _ := os.ReadFile(file(manifestName).Path)
	_ = json.Unmarshal(text, &before) // without it, every file is written
	tables, err := store.AllBuilt(ctx, db)
	if err != nil {
		return err
	}
	origin, err := store.Origin(ctx, db)
	if err != nil {
		return err
	}
	var failures []error
	for _, t := range tables {
		name := t.Name + ".parquet"
		if t.Schema == store.Staging || strings.HasPrefix(name, "_") || filepath.Base(name) != name {
			continue
		}
		version := ""
		if t.Fingerprint != "" {
			version = fmt.Sprint(origin, t.Fingerprint, " ", t.Version, t.Rows, map[bool]string{true: t.Seen}[t.Object == "view"])
		}
		now[name], err = refresh(ctx, db, t, file(name), before[name], version)
		failures = append(failures, err)
	}
	for name := range before {
		if _, exists := now[name]; !exists && filepath.Base(name) == name {
			if err := os.Remove(file(name).Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	if !maps.Equal(before, now) {
		failures = append(failures, file(manifestName).Write(func(out *os.File) error { return json.NewEncoder(out).Encode(now) }))
	}
	return errors.Join(failures...)
}

// refresh writes a table's file, unless it already has those rows.
func refresh(ctx context.Context, db *store.DB, t store.Built, file aside.File, was entry, version string) (now entry, err error) {
	if info, err := os.Stat(file.Path); err != nil {
		was = entry{}
	} else if info.Mode().Perm() != file.Mode {
		_ = os.Chmod(file.Path, file.Mode) // some network shares have no modes
	}
	if version != "" && version == was.Version {
		return was, nil
	}
	rows, err := query.Own(ctx, db, t.Name, "from "+t.Table())
	if err == nil {
		err = db.QueryRowContext(ctx, "select concat(md5(?), ' ', count(*), ' ', sum(hash(*columns(*)))) from "+t.Table(), fmt.Sprint(rows.Columns)).Scan(&now.Rows)
	}
	if err == nil && now.Rows != was.Rows {
		err = file.Make(func(path string) error { _, err := export.WriteParquet(ctx, db, rows, path); return err })
	}
	if err != nil {
		return entry{}, err
	}
	now.Version = version
	return now, nil
}
