// Package golden runs cases through the production path and compares the
// tables with their expected rows.
//
// A case is a folder: input/ holds anything that can be landed, and expected/
// a <table>.json for each table to compare. given/<table>.csv stands in for
// a table's model, so that those that read it are tested from a few rows.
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
	"flux/lander"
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
	folders, err := findCases(dir)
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
				cases[i], err = runCase(ctx, p, db, folder, opts.Update)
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

func runCase(ctx context.Context, p pipeline.Pipeline, db *store.DB, folder string, updating bool) (Case, error) {
	c := Case{Name: filepath.Base(folder), Differences: []Difference{}, NotCovered: []string{}}
	tables, err := expectedTables(folder)
	if err != nil {
		return c, err
	}
	if len(tables) == 0 && !updating {
		return c, fault.Usage.Errorf("%s: the case expects nothing", folder).
			Hint("write expected/<table>.json, or run `flux golden-check --update` and review what it wrote")
	}
	problems, err := produce(ctx, p, db, folder, tables)
	if err != nil {
		return c, err
	}
	for _, problem := range problems {
		c.Differences = append(c.Differences, Difference{Kind: "run", Actual: problem})
	}
	if len(problems) > 0 {
		return c, nil
	}
	if updating {
		c.Passed = true
		return c, update(ctx, db, folder, tables)
	}
	for _, table := range tables {
		differences, notCovered, err := compare(ctx, db, folder, table)
		if err != nil {
			return c, err
		}
		c.Differences = append(c.Differences, differences...)
		c.NotCovered = append(c.NotCovered, notCovered...)
	}
	c.Passed = len(c.Differences) == 0
	return c, nil
}

// produce lands and linearizes a case, and returns what makes its tables unfit
// to compare. A value that cannot be converted does not: a case may expect it.
func produce(ctx context.Context, p pipeline.Pipeline, db *store.DB, folder string, tables []string) ([]string, error) {
	sources, err := p.Sources([]string{filepath.Join(folder, "input")})
	if err != nil {
		return nil, err
	}
	given, err := givenRows(ctx, db, folder)
	if err != nil {
		return nil, err
	}
	if _, noInput := os.Stat(sources[0].URL); noInput != nil && len(given) > 0 {
		sources = nil
	}
	// What neither an expected table nor a model of the user's reads need not be built.
	own, err := p.Models(ctx, nil)
	all, _ := linearize.Models(own.User) // the empty database has been built with them
	build := pipeline.Build{Given: given}
	for _, model := range all {
		isUsers := slices.ContainsFunc(own.User, func(file linearize.File) bool { return file.Name() == model.Name })
		if len(tables) > 0 && (isUsers || slices.Contains(tables, model.Name)) {
			build.Select = append(build.Select, model.Name)
		}
	}
	var result pipeline.Result
	if err == nil {
		result, err = p.Run(ctx, db, lander.Options{Sources: sources}, build)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	if rejects := result.Land.Err(); rejects != nil {
		return []string{rejects.Error()}, nil //nolint:nilerr // a reject fails this case, not the whole check
	}
	if len(sources) > 0 && len(result.Land.Flux) == 0 {
		return []string{"input/ holds no document of a known flux"}, nil
	}
	var problems []string
	for _, finding := range result.Linearize.Findings {
		if finding.Blocking {
			problems = append(problems, finding.String())
		}
	}
	return problems, nil
}
