package pipeline

import (
	"context"
	"errors"
	"slices"

	"flux/internal/fault"
	"flux/internal/forget"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

// WouldForget lists what Forget would remove.
func (p Pipeline) WouldForget(ctx context.Context, request forget.Request) (report forget.Report, err error) {
	err = store.With(ctx, p.Database(true), func(db *store.DB) (err error) {
		if !db.IsCurrentFormat() {
			return db.NeedTables(linearize.Release())
		}
		report, err = p.apply(ctx, db, request, db.BuiltBy() == linearize.Release(), false)
		return err
	})
	return report, err
}

// apply is forget.Apply, and names the user's tables that cannot then be built again.
func (p Pipeline) apply(ctx context.Context, db *store.DB, request forget.Request, hasTables, write bool) (forget.Report, error) {
	report, err := forget.Apply(ctx, db, request, p.Catalog(), hasTables, write)
	if err != nil || len(report.Removals) == 0 {
		return report, err
	}
	models, err := p.Models(ctx, nil)
	if err != nil {
		return report, err
	}
	tables, err := store.UserModelTables(ctx, db)
	report.Emptied = slices.DeleteFunc(tables, func(table string) bool {
		return slices.ContainsFunc(models.User, func(file linearize.File) bool { return file.Name() == table })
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
		if report, err = p.apply(ctx, db, request, true, true); err != nil {
			return err
		}
		if len(report.Removals) == 0 {
			return errNothingToForget
		}
		if request.File == "" {
			if err := lander.TrimKept(ctx, db, p.Keys()); err != nil {
				return err
			}
		}
		built, err := p.Linearize(ctx, db, Build{})
		if err != nil || built.IsBlocked() {
			return errors.Join(err, built.Err(), fault.Failed.Errorf("nothing was forgotten, as some table would keep its old rows").Hint("mend that, and forget again"))
		}
		return nil
	})
	if report.Done = err == nil; errors.Is(err, errNothingToForget) {
		err = nil
	}
	// Even if nothing is left to forget: a kill may have stopped the same command before it had published.
	if p.Publish == "" || err != nil && fault.ExitCode(err) != int(fault.Usage) {
		return report, err
	}
	return report, errors.Join(err, store.With(ctx, p.Database(true), func(db *store.DB) error { return p.PublishTables(ctx, db) }))
}
