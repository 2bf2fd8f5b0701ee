package linearize

import (
	"context"
	"slices"

	"flux/internal/store"
)

// A user's table outlives its model, until it is pruned. Only a run that has the models folder, or flux.yaml
// for a dataset, can tell that a model is gone.

// isGone is for a table that none of the run's models makes.
func (opts Options) isGone(built store.Built) bool {
	if built.IsGone() {
		return true
	}
	if built.IsDataset {
		return opts.HasSettings
	}
	return opts.HasModelsFolder
}

// settleGone marks such tables or drops them, and forgets the failures of their checks.
func (e *engine) settleGone(ctx context.Context, opts Options) error {
	var statements []string
	for _, built := range e.gone {
		if opts.Prune {
			statements = append(statements, built.Drop())
		} else if !built.IsGone() {
			statements = append(statements, built.MarkGone())
		}
	}
	for _, check := range e.failed {
		isIts := func(built store.Built) bool { return built.Name == check.Model }
		if neverHadATable := e.byName[check.Model] == nil && !slices.ContainsFunc(e.absent, isIts); neverHadATable && opts.HasModelsFolder {
			statements = append(statements, store.ForgetFailures(check.Model))
		}
	}
	return store.Exec(ctx, e.db, statements...)
}

func (r *Report) addGone(gone []store.Built, arePruned bool) {
	for _, built := range gone {
		if arePruned {
			r.Pruned = append(r.Pruned, built.Name)
		} else {
			r.Gone = append(r.Gone, built.Name)
		}
	}
	slices.Sort(r.Pruned)
	slices.Sort(r.Gone)
}
