// Package golden runs cases through the production path and compares the
// tables with their expected rows.
//
// A case is a folder: input/ holds anything that can be landed, and expected/
// a <table>.json for each table to compare, or a <table>.fails that names the
// checks that must fail. given/<table>.csv stands in for a table's model, so
// that those that read it are tested from a few rows.
package golden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/scratch"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/linearize"
)

// Options adjusts a check. The zero value compares with the built-in models.
type Options struct {
	Update   bool               // write the actual rows as the expected ones
	User     []linearize.File   // the user's models
	Settings *settings.Settings // for datasets, models and keys; may be nil
}

// Case is the result of one case.
type Case struct {
	Name        string       `json:"case"`
	Passed      bool         `json:"passed"`
	Differences []Difference `json:"differences"`
	NotCovered  []string     `json:"not_covered"` // table.column that a .columns file leaves out
}

// Check runs the cases in dir, or dir itself if it is one. A difference is in
// the results; the error is for a case that cannot be run.
func Check(ctx context.Context, dir string, opts Options) ([]Case, error) {
	return CheckAll(ctx, []string{dir}, opts)
}

// CheckAll is Check for several paths. A case that two of them reach runs once.
func CheckAll(ctx context.Context, dirs []string, opts Options) ([]Case, error) {
	folders, err := findAll(dirs)
	if err != nil {
		return nil, err
	}
	p := pipeline.Pipeline{Settings: cmp.Or(opts.Settings, settings.Default()), User: opts.User}
	temporary, err := scratch.New("")
	if err != nil {
		return nil, err
	}
	defer func() { _ = temporary.Remove() }()

	// Making every table costs more than a case does, so it is done once.
	emptyPath := temporary.Join("empty")
	err = store.With(ctx, store.Options{Path: emptyPath}, func(db *store.DB) error {
		_, err := p.Linearize(ctx, db, pipeline.Build{})
		return err
	})
	if err != nil {
		return nil, err
	}
	r, err := newRunner(ctx, p, opts.Update)
	if err != nil {
		return nil, err
	}
	empty, err := os.ReadFile(emptyPath)
	if err != nil {
		return nil, err
	}

	cases := make([]Case, len(folders))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.NumCPU(), 4))
	for i, folder := range folders {
		group.Go(func() error {
			path := temporary.Join(fmt.Sprint(i))
			if err := os.WriteFile(path, empty, 0o600); err != nil {
				return err
			}
			err := store.With(ctx, store.Options{Path: path}, func(db *store.DB) (err error) {
				cases[i], err = r.run(ctx, db, folder)
				cases[i].Name = caseName(folder, folders)
				return err
			})
			return errors.Join(err, os.Remove(path))
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return cases, nil
}

func findAll(dirs []string) (folders []string, err error) {
	seen := map[string]bool{}
	for _, dir := range dirs {
		found, err := findCases(dir)
		if err != nil {
			return nil, err
		}
		for _, folder := range found {
			absolute, err := filepath.Abs(folder)
			if err != nil {
				return nil, err
			}
			if !seen[absolute] {
				seen[absolute], folders = true, append(folders, filepath.Clean(folder))
			}
		}
	}
	return folders, nil
}

// caseName is that of its folder or, if another case has the same, its path.
func caseName(folder string, all []string) string {
	name := filepath.Base(folder)
	if slices.ContainsFunc(all, func(other string) bool { return other != folder && filepath.Base(other) == name }) {
		return folder
	}
	return name
}

// findCases counts a folder with either half as a case, so that one whose other
// half is misnamed is refused and not skipped.
func findCases(dir string) ([]string, error) {
	isCase := func(folder string) bool {
		_, noInput := os.Stat(filepath.Join(folder, "input"))
		_, noExpected := os.Stat(filepath.Join(folder, "expected"))
		return noInput == nil || noExpected == nil
	}
	if isCase(dir) {
		return []string{dir}, nil
	}
	entries, err := os.ReadDir(dir)
	var folders []string
	for _, entry := range entries {
		if folder := filepath.Join(dir, entry.Name()); isCase(folder) {
			folders = append(folders, folder)
		}
	}
	if len(folders) == 0 {
		cause := errors.New("no case in this folder")
		if err != nil {
			cause = errors.Unwrap(err)
		}
		return nil, fault.Usage.Errorf("%s: %w", dir, cause).Hint("a case is DIR/<case>/input/* with DIR/<case>/expected/<table>.json")
	}
	return folders, nil
}
