// Package lander moves documents from sources into the database, as JSON.
// It knows nothing of what they mean.
//
// The work of a run is a source's listing minus the ledger. An archive's
// documents and its ledger row are committed together, so a run can be stopped
// at any point and repeated.
package lander

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander/internal/source"
)

// Options says what to land.
type Options struct {
	Sources []settings.Source
	Catalog *catalog.Catalog // nil for the built-in flux
	Limits  settings.Limits

	Flux         []string  // families or codes; empty for all
	Since, Until time.Time // of publication, Until excluded; zero for no bound
	Only         []string  // locations, as in Report.Pending; nil for all

	Except  []string       // locations to leave for a later run
	Eco2mix map[string]int // the days at hand, by date: 0 for part of one, 1 real-time, 2 consolidated, 3 definitive

	Ignore   []string // names of archives to set aside
	Unignore []string // names of archives to try again

	DryRun   bool                  // only list; the database may then be nil
	Progress func(done, total int) // in files, for each source in turn; may be nil
}

// Check finds the mistakes in the options that show without a database or a
// connection: an unknown flux, or a local source that is not there.
func (o Options) Check() error {
	if o.Catalog == nil {
		o.Catalog = catalog.Builtin()
	}
	_, err := newSelection(o)
	if err == nil && len(o.Sources) == 1 { // of several, the others still land
		_, err = openSource(o.Sources[0], o)
	}
	return err
}

// Land stores what is new at each source. The error says that a source or the
// database failed; the report still holds what was done. Rejected files are
// not an error: see Report.Err.
func Land(ctx context.Context, db *store.DB, opts Options) (Report, error) {
	if opts.Catalog == nil {
		opts.Catalog = catalog.Builtin()
	}
	r := &run{Options: opts, db: db, report: NewReport(opts.DryRun)}
	err := r.all(ctx)
	r.report.sort()
	return r.report, err
}

// run is one call of Land.
type run struct {
	Options
	db        *store.DB
	selection selection
	ledger    *ledger
	writer    *store.Writer // nil until there is something to write
	report    Report
	refused   []error // documents that were named, and stay forgotten
}

func (r *run) all(ctx context.Context) (err error) {
	if r.selection, err = newSelection(r.Options); err != nil {
		return err
	}
	if r.ledger, err = openLedger(ctx, r.db, r.Options); err != nil {
		return err
	}
	var failures []error
	for _, from := range r.Sources {
		if ctx.Err() == nil {
			failures = append(failures, r.source(ctx, from))
		}
	}
	if !r.DryRun && r.Only == nil && len(r.Sources) > 0 && ctx.Err() == nil {
		failures = append(failures, r.retryKept(ctx))
	}
	if r.writer != nil && ctx.Err() == nil {
		failures = append(failures, r.retireRejects(ctx))
	}
	if err := errors.Join(append(failures, ctx.Err())...); err != nil {
		return err
	}
	return errors.Join(append(r.refused, r.ledger.unmatched())...)
}

// retireRejects clears those that what has just landed makes pointless.
func (r *run) retireRejects(ctx context.Context) error {
	if found, err := store.AnyRejected(ctx, r.db); err != nil || !found {
		return err
	}
	replaced, err := store.IgnoreReplaced(ctx, r.db)
	r.report.markIgnored(replaced)
	return errors.Join(err, store.DropOpenedFolders(ctx, r.db))
}

func (r *run) source(ctx context.Context, from settings.Source) error {
	src, err := openSource(from, r.Options)
	if err != nil {
		return err
	}
	defer func() { _ = src.Close() }() // nothing is ever written to it
	files, err := src.List(ctx)
	if err != nil {
		return err
	}
	todo := r.plan(files, from)
	if r.DryRun {
		r.report.addPending(todo)
		return nil
	}
	var unmoved error
	err = r.land(ctx, src, from, todo, func(a *archive) {
		// What a working copy holds is not safe yet, so its files wait for the next run.
		isSafe := a.status == store.Landed && (!r.db.IsCopy() || r.ledger.settled(a.File).status == store.Landed)
		r.ledger.note(a)
		r.report.add(a)
		if local, ok := src.(*source.Local); ok && from.ArchiveTo != "" && isSafe {
			unmoved = cmp.Or(unmoved, local.Archive(a.File))
		}
	})
	return errors.Join(err, unmoved)
}

// land reads and stores some files of a source.
func (r *run) land(ctx context.Context, src source.Source, from settings.Source, todo []*archive, committed func(*archive)) (err error) {
	if len(todo) == 0 {
		return nil
	}
	if r.writer == nil {
		if r.writer, err = store.NewWriter(ctx, r.db); err != nil {
			return err
		}
	}
	reader := newReader(src, from, r.Options)
	if reader.imports, err = loadImports(ctx, r.db); err != nil {
		return err
	}
	return r.pipeline(ctx, reader, todo, committed)
}

// openSource makes no connection yet.
func openSource(from settings.Source, opts Options) (source.Source, error) {
	switch {
	case from.Eco2mix:
		return source.NewEco2mix(from.URL, opts.Since, opts.Until, opts.Eco2mix), nil
	case strings.HasPrefix(from.URL, "sftp://"):
		return source.NewSFTP(from, source.Patience{})
	default:
		return source.NewLocal(from)
	}
}
