package pipeline

import (
	"context"

	"flux/internal/read/audit"
	"flux/internal/store"
	"flux/linearize"
)

// Audit looks for what needs a person. A model that cannot run is one such thing, and does not stop it.
func (p Pipeline) Audit(ctx context.Context, db *store.DB, opts audit.Options) (audit.Report, error) {
	if db.BuiltBy() != "" {
		if err := db.NeedTables(linearize.Release()); err != nil {
			return audit.Report{}, err
		}
	}
	known, err := p.Known(ctx)
	if err != nil {
		return audit.Report{}, err
	}
	opts.Catalog, opts.Models = known.Catalog, known.Models
	return audit.Audit(ctx, db, opts)
}

// Known returns the flux and the models, as an audit takes them.
func (p Pipeline) Known(ctx context.Context) (audit.Options, error) {
	own, err := p.Models(ctx, nil)
	models, _ := linearize.Models(own.User) // the last build has recorded those that are broken
	known := audit.Options{Catalog: p.Catalog(), Models: map[string]string{}}
	for _, model := range models {
		known.Models[model.Name] = model.SQL
	}
	return known, err
}

// Status reads the ledger.
func (p Pipeline) Status(ctx context.Context, db *store.DB) (audit.Status, error) {
	own, err := p.Models(ctx, nil)
	if err != nil {
		return audit.Status{}, err
	}
	names := make([]string, len(own.User))
	for i, file := range own.User {
		names[i] = file.Name()
	}
	return audit.ReadStatus(ctx, db, names)
}
