package linearize

import (
	"context"
	"errors"
	"slices"
	"strings"

	"flux/internal/store"
)

// Preview is what a run would do.
type Preview struct {
	Models []Pending `json:"models"` // in the order of their dependencies
	Pruned []string  `json:"pruned"`
}

// Pending is a model that would run.
type Pending struct {
	Name    string   `json:"name"`
	Schema  string   `json:"schema"`
	Rebuilt bool     `json:"rebuilt"` // as opposed to brought up to date
	Reasons []string `json:"reasons"` // its own, or those of what it reads
}

// DryRun only reads. It lists all that a change can reach: a run stops where rows come out the same.
func DryRun(ctx context.Context, db *store.DB, opts Options) (Preview, error) {
	e, err := newEngine(ctx, db, opts)
	if err != nil {
		return Preview{}, err
	}
	preview, errs := Preview{Models: []Pending{}, Pruned: []string{}}, e.refused
	reasons := map[*node][]string{}
	for _, n := range e.nodes {
		if errs = append(errs, n.broken); n.broken != nil || n.Kind == kindStep || !e.selected[n] {
			continue
		}
		if reasons[n], err = e.reasonsToRun(n, reasons); err != nil {
			return preview, err
		}
		if len(reasons[n]) > 0 {
			preview.Models = append(preview.Models, Pending{n.Name, n.schema, e.full || n.built.Fingerprint != n.fingerprint, reasons[n]})
		}
	}
	for _, built := range e.gone {
		if opts.Prune {
			preview.Pruned = append(preview.Pruned, built.Name)
		}
	}
	return preview, errors.Join(errs...)
}

func (e *engine) reasonsToRun(n *node, earlier map[*node][]string) ([]string, error) {
	inherited := slices.ContainsFunc(n.tables, func(table *node) bool { return table.built.Fingerprint != table.fingerprint })
	switch {
	case n.built.Name == "" || n.built.IsGone():
		return []string{"new model"}, nil
	case e.full:
		return []string{"--full"}, nil
	case n.built.Fingerprint != n.fingerprint && !inherited:
		return []string{"the SQL of " + n.Name + " has changed"}, nil
	}
	what, err := e.news(n)
	if err != nil {
		return nil, err
	}
	var reasons []string
	for _, table := range n.tables {
		reasons = append(reasons, earlier[table]...)
	}
	for _, input := range what.inputs {
		switch family, isRaw := strings.CutPrefix(input, rawPrefix); {
		case isRaw:
			reasons = append(reasons, "new documents of "+strings.ToUpper(family))
		case input == filesInput:
			reasons = append(reasons, "a file that "+n.Name+" reads has changed")
		case e.byName[input] == nil:
			reasons = append(reasons, "the ledger has changed")
		default:
			reasons = append(reasons, input+" has changed")
		}
	}
	if e.wasBlocked(n) || len(e.stuck[n.Name]) > 0 {
		reasons = append(reasons, n.Name+" failed last time")
	}
	return sortedSet(reasons), nil
}
