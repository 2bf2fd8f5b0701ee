package demo

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"flux/internal/fault"
	"flux/internal/scratch"
	"flux/internal/settings"
	"flux/internal/store"
)

// Source is the name of the drop in the demo's flux.yaml.
const Source = "demo"

const (
	marker     = ".flux-demo"
	markerText = "`flux demo` made this folder. Run again, it replaces drop/, flux.yaml, .env and flux.duckdb.\n"
	config     = `# Written by "flux demo". Paths are relative to this file; the keys are in .env.
db: flux.duckdb
sources:
  demo:
    url: drop
    keys:
      legacy:
        key: ${AES__TROUSSEAU__demo_legacy__KEY}
        iv: ${AES__TROUSSEAU__demo_legacy__IV}
      current:
        key: ${AES__TROUSSEAU__demo_current__KEY}
`
)

// WriteFolder writes a drop and its settings in dir, and returns the flags that
// select them. dir is new, empty, or an earlier demo's, of which it replaces
// only what a demo writes.
func WriteFolder(ctx context.Context, dir string, opts Options) (settings.Flags, error) {
	in := func(name string) string { return filepath.Join(dir, name) }
	flags := settings.Flags{DB: in("flux.duckdb"), Config: in(settings.DefaultConfig), EnvFile: in(settings.DefaultEnvFile)}
	if err := claim(dir); err != nil {
		return flags, err
	}
	if err := checkFree(ctx, flags.DB); err != nil {
		return flags, err
	}
	err := errors.Join(scratch.RemoveAll(in("drop")), remove(flags.DB+".wal"), remove(flags.DB), remove(flags.Config), remove(flags.EnvFile))
	if err == nil {
		err = errors.Join(os.WriteFile(flags.Config, []byte(config), 0o600), os.WriteFile(flags.EnvFile, []byte(Env()), 0o600))
	}
	if err == nil {
		err = WriteDrop(ctx, in("drop"), opts)
	}
	return flags, unwritable(dir, err)
}

// claim marks dir as the demo's, unless it holds someone else's files.
func claim(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, marker)); err == nil {
		return nil
	}
	if _, err := os.Lstat(dir); err == nil {
		if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
			return fault.Usage.Errorf("%s exists, and `flux demo` did not make it", dir).Hint("name a new or empty folder: flux demo DIR")
		}
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return unwritable(dir, err)
	}
	return unwritable(dir, os.WriteFile(filepath.Join(dir, marker), []byte(markerText), 0o600))
}

// checkFree keeps a database from being removed under a process that holds it.
// One that is damaged or of another version is about to be replaced anyway.
func checkFree(ctx context.Context, path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	db, err := store.Open(ctx, store.Options{Path: path})
	switch {
	case err == nil:
		return db.Close()
	case fault.ExitCode(err) == int(fault.Busy):
		return err
	}
	return nil
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func unwritable(dir string, err error) error {
	if err == nil {
		return nil
	}
	return fault.Failed.Errorf("%s: cannot write the demo: %w", dir, err).Hint("name a folder that is writable and has room: flux demo DIR")
}
