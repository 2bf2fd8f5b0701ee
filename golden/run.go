package golden

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

// runner is what all the cases of a check share.
type runner struct {
	pipeline pipeline.Pipeline
	models   map[string]linearize.Model
	user     []linearize.File
	updating bool
}

func newRunner(ctx context.Context, p pipeline.Pipeline, updating bool) (runner, error) {
	own, err := p.Models(ctx, nil)
	r := runner{pipeline: p, models: map[string]linearize.Model{}, user: own.User, updating: updating}
	all, _ := linearize.Models(own.User) // the empty database has been built with them
	for _, model := range all {
		r.models[model.Name] = model
	}
	return r, err
}

func (r runner) run(ctx context.Context, db *store.DB, folder string) (Case, error) {
	c := Case{Differences: []Difference{}, NotCovered: []string{}}
	expected, err := readExpectation(folder)
	if err != nil {
		return c, err
	}
	if expected.isEmpty() && !r.updating {
		return c, fault.Usage.Errorf("%s: the case expects nothing", folder).
			Hint("write expected/<table>.json, or run `flux golden-check --update` and review what it wrote")
	}
	problems, err := r.produce(ctx, db, folder, expected)
	if c.Differences = append(c.Differences, problems...); err != nil || len(problems) > 0 {
		return c, err
	}
	if onlyFailures := len(expected.tables) == 0 && len(expected.failures) > 0; r.updating && !onlyFailures {
		c.Passed = true
		return c, update(ctx, db, folder, expected.tables)
	}
	for _, table := range expected.tables {
		differences, notCovered, err := compare(ctx, db, folder, table, r.models[table].Key)
		if err != nil {
			return c, err
		}
		c.Differences = append(c.Differences, differences...)
		c.NotCovered = append(c.NotCovered, notCovered...)
	}
	c.Passed = len(c.Differences) == 0
	return c, nil
}

// selection returns the models to build, or none for all. What neither the case nor a model of the user's reads
// need not be built.
func (r runner) selection(expected expectation) (names []string) {
	if expected.isEmpty() {
		return nil
	}
	for name := range r.models {
		isUsers := slices.ContainsFunc(r.user, func(file linearize.File) bool { return file.Name() == name })
		if isUsers || expected.names(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// produce lands and linearizes a case, and returns what makes its tables unfit
// to compare. A value that cannot be converted does not: a case may expect it.
func (r runner) produce(ctx context.Context, db *store.DB, folder string, expected expectation) ([]Difference, error) {
	sources, err := r.pipeline.Sources([]string{filepath.Join(folder, "input")})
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
	result, err := r.pipeline.Run(ctx, db, lander.Options{Sources: sources}, pipeline.Build{Given: given, Select: r.selection(expected)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	if rejects := result.Land.Err(); rejects != nil {
		return []Difference{{Kind: "run", Actual: rejects.Error()}}, nil //nolint:nilerr // a reject fails this case, not the whole check
	}
	if len(sources) > 0 && len(result.Land.Flux) == 0 {
		return []Difference{{Kind: "run", Actual: "input/ holds no document of a known flux"}}, nil
	}
	return r.judgeChecks(folder, expected.failures, result.Linearize.Findings)
}
