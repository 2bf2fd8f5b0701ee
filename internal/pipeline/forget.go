package pipeline

import (
	"context"
	"errors"
	"slices"

	"flux/internal/fault"
	"flux/internal/forget"
	"flux/internal/store"
	"flux/linearize"
)

// WouldForget lists what Forget would remove.
func (p Pipeline) WouldForget(ctx context.Context, request forget.Request) (report forget.Report, err error) {
	err = store.With(ctx, p.Database(true), func(db *store.DB) (err error) {
		if !db.IsCurrentFormat() {
			return db.NeedTables(linearize.Release())
		}
		report, err = forget.Apply(ctx, db, request, p.Catalog(), db.BuiltBy() == linearize.Release(), false)
		return err
	})
	return report, err
}

var errNothingToForget = errors.New("nothing to forget")

// Forget does it on a copy, which takes the place of the database once every table has been built again.
func (p Pipeline) Forget(ctx context.Context, request forget.Request) (report forget.Report, err error) {
	rewrite := p.Database(false)
	rewrite.Rewrite = true
	err = store.With(ctx, rewrite, func(db *store.DB) (err error) {
		if !request.Before.IsZero() { // the tables tell who lived there, and how curves are stamped
			if _, err := p.Linearize(ctx, db, Build{}); err != nil {
				return err
			}
		}
		if report, err = forget.Apply(ctx, db, request, p.Catalog(), true, true); err != nil {
			return err
		}
		if len(report.Removals) == 0 {
			return errNothingToForget
		}
		built, err := p.Linearize(ctx, db, Build{})
		if err != nil || slices.ContainsFunc(built.Findings, func(f linearize.Finding) bool { return f.Blocking }) {
			return errors.Join(err, built.Err(), fault.Failed.Errorf("nothing was forgotten, as some table would keep its old rows").Hint("mend that, and forget again"))
		}
		stale, err := store.StaleTables(ctx, db)
		for _, table := range stale {
			report.Kept = append(report.Kept, table+" was not built again, as its model was not given.")
		}
		return err
	})
	if errors.Is(err, errNothingToForget) {
		return report, nil
	}
	if report.Done = err == nil; !report.Done || p.Publish == "" {
		return report, err
	}
	return report, store.With(ctx, p.Database(true), func(db *store.DB) error { return p.PublishTables(ctx, db) })
}
