// Package pipeline is one run from end to end, as the commands, golden cases,
// --watch and shards all do it.
package pipeline

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"time"

	"flux/internal/publish"
	"flux/internal/read/audit"
	"flux/internal/read/tables"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

// Pipeline works with one reading of the settings.
type Pipeline struct {
	*settings.Settings
	User     []linearize.File                   // models besides those of the settings
	Progress func(step string, done, total int) // may be nil
	Say      func(string)                       // told of a wait; may be nil
}

// Build says which tables to bring up to date.
type Build struct {
	Select    []string // flux or table names; none means all
	Full      bool
	Prune     bool              // drop the tables whose model is gone
	Given     map[string]string // see linearize.Options
	OnlyParse bool              // for a shard, which holds only some of the documents
	Publish   bool              // to the folder of the settings, if they name one
	Audit     bool              // in a Run, once the tables are built
}

// Result is what a run did. A step that was not reached is nil.
type Result struct {
	Land      *lander.Report    `json:"land"`
	Linearize *linearize.Report `json:"linearize"`
	Audit     *audit.Report     `json:"audit,omitempty"`
}

// Err returns what the steps rejected or found.
func (r Result) Err() error {
	var errs []error
	if r.Land != nil {
		errs = append(errs, r.Land.Err())
	}
	if r.Linearize != nil {
		errs = append(errs, r.Linearize.Err())
	}
	if r.Audit != nil {
		errs = append(errs, r.Audit.Err())
	}
	return errors.Join(errs...)
}

// Database says how to open the database of the settings.
func (p Pipeline) Database(readOnly bool) store.Options {
	return store.Options{Path: p.DB, ReadOnly: readOnly, MemoryLimit: p.MemoryLimit, Wait: p.Wait, Say: p.Say, Library: p.define}
}

func (p Pipeline) define(ctx context.Context, db *store.DB, sql string) error {
	models, err := p.Models(ctx, nil)
	if err != nil {
		return err
	}
	return models.Define(ctx, db, sql)
}

// Run lands what is new, then brings the tables up to date, even if a source
// is down. The error is for a step that could not do its job: see Result.Err.
func (p Pipeline) Run(ctx context.Context, db *store.DB, what lander.Options, build Build) (Result, error) {
	landed, landErr := p.Land(ctx, db, what)
	if what.DryRun || ctx.Err() != nil {
		return Result{Land: &landed}, landErr
	}
	if len(landed.Flux) > 0 {
		debug.FreeOSMemory() // Go would keep the lander's buffers while DuckDB needs the room
	}
	built, buildErr := p.Linearize(ctx, db, build)
	result := Result{Land: &landed, Linearize: &built}
	if build.Audit && ctx.Err() == nil {
		found, err := p.Audit(ctx, db, audit.Options{Now: time.Now()})
		result.Audit, buildErr = &found, errors.Join(buildErr, err)
	}
	return result, errors.Join(landErr, buildErr)
}

// Land stores what is new.
func (p Pipeline) Land(ctx context.Context, db *store.DB, what lander.Options) (lander.Report, error) {
	what.Catalog, what.Limits, what.Progress = p.Catalog(), p.Limits, p.step("landing")
	if !what.DryRun {
		if err := lander.RefreshLayouts(ctx, db, what.Catalog); err != nil {
			return lander.NewReport(false), err
		}
	}
	asksEco2mix := slices.ContainsFunc(what.Sources, func(from settings.Source) bool { return from.Eco2mix })
	if asksEco2mix && db != nil && db.BuiltBy() == linearize.Release() {
		var err error
		if what.Eco2mix, err = tables.Eco2mixDays(ctx, db); err != nil {
			return lander.NewReport(what.DryRun), err
		}
	}
	return lander.Land(ctx, db, what)
}

// Linearize brings tables up to date.
func (p Pipeline) Linearize(ctx context.Context, db *store.DB, build Build) (linearize.Report, error) {
	err := lander.RefreshLayouts(ctx, db, p.Catalog())
	if err == nil {
		err = lander.MarkUnfinished(ctx, db, p.Catalog())
	}
	if err != nil {
		return linearize.NewReport(), err
	}
	landed := db
	if build.OnlyParse {
		landed = nil
	}
	opts, err := p.Models(ctx, landed)
	if err != nil {
		return linearize.NewReport(), err
	}
	opts.Select, opts.Full, opts.Given, opts.OnlyParse = build.Select, build.Full, build.Given, build.OnlyParse
	opts.Prune, opts.Progress = build.Prune, p.step("building")
	report, err := linearize.Run(ctx, db, opts)
	if err == nil && !build.OnlyParse {
		report.HeldBack, err = p.heldBack(ctx, db, build.Select)
	}
	if build.Publish && ctx.Err() == nil {
		err = errors.Join(err, p.PublishTables(ctx, db))
	}
	return report, err
}

// WouldLinearize says what Linearize would build, and why.
func (p Pipeline) WouldLinearize(ctx context.Context, db *store.DB, build Build) (linearize.Preview, error) {
	if !db.IsCurrentFormat() {
		return linearize.Preview{}, db.NeedTables(linearize.Release())
	}
	opts, err := p.Models(ctx, db)
	if err != nil {
		return linearize.Preview{}, err
	}
	opts.Select, opts.Full, opts.Prune = build.Select, build.Full, build.Prune
	return linearize.DryRun(ctx, db, opts)
}

// PublishTables brings the Parquet copy up to date, if there is one.
func (p Pipeline) PublishTables(ctx context.Context, db *store.DB) error {
	if p.Publish == "" {
		return nil
	}
	return publish.Update(ctx, db, p.Publish)
}

// Upgrade rebuilds the tables if another release made them. Every command that writes calls it, or Linearize.
func (p Pipeline) Upgrade(ctx context.Context, db *store.DB) error {
	if by := db.BuiltBy(); by == "" || by == linearize.Release() {
		return nil
	}
	report, err := p.Linearize(ctx, db, Build{Publish: true})
	return errors.Join(err, report.Err())
}

func (p Pipeline) step(name string) func(done, total int) {
	if p.Progress == nil {
		return nil
	}
	return func(done, total int) { p.Progress(name, done, total) }
}
