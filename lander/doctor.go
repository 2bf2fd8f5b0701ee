package lander

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander/internal/source"
)

// Trial is something that Try attempted.
type Trial struct {
	Subject string // a source's name, or a flux's code
	Detail  string // what was found, if Err is nil
	Err     error
}

// Try lists each source and reads the newest archive of each flux in it,
// storing nothing. Old archives would say nothing of a key that has changed
// since. db, which may be nil, tells which archives are set aside.
func Try(ctx context.Context, db *store.DB, opts Options) ([]Trial, error) {
	opts.Catalog, opts.DryRun = cmp.Or(opts.Catalog, catalog.Builtin()), true
	past, err := openLedger(ctx, db, opts)
	if err != nil {
		return nil, err
	}
	var trials []Trial
	for _, from := range opts.Sources {
		trials = append(trials, trySource(ctx, from, opts, past)...)
	}
	return trials, ctx.Err()
}

func trySource(ctx context.Context, from settings.Source, opts Options, past *ledger) []Trial {
	src, err := openSource(from, opts)
	if err != nil {
		return []Trial{{Subject: from.Name, Err: err}}
	}
	defer func() { _ = src.Close() }() // nothing is ever written to it
	files, err := src.List(ctx)
	if err != nil {
		return []Trial{{Subject: from.Name, Err: err}}
	}
	files = slices.DeleteFunc(files, func(f source.File) bool { return f.Skip != "" || past.settled(f).status == store.Ignored })
	samples := newestOfEach(files, opts.Catalog)

	detail := fmt.Sprintf("files listed: %d", len(files))
	if len(samples) == 0 {
		detail += "; no archive to try the keys on"
	}
	trials := []Trial{{Subject: from.Name, Detail: detail}}
	reader := newReader(src, from, opts)
	for _, a := range samples {
		reader.transfers <- struct{}{}
		err := reader.read(ctx, a)
		trial := Trial{Subject: cmp.Or(a.flux(), "other"), Detail: a.Name + " is not encrypted", Err: err}
		switch {
		case a.status == store.Rejected:
			trial.Err = a.asReject().err()
		case a.status == store.Unknown:
			trial.Detail = a.Name + " is " + a.cause
		case len(a.keyLabels) > 0:
			trial.Detail = a.Name + " opens with key " + strings.Join(a.keyLabels, ", ")
		}
		a.discard()
		if trials = append(trials, trial); err != nil {
			break
		}
	}
	return trials
}

// newestOfEach returns the entries that could not be listed, then the newest
// file of each flux. Those whose name gives no flux count as one.
func newestOfEach(files []source.File, c *catalog.Catalog) []*archive {
	var samples []*archive
	newest := map[string]*archive{}
	for _, file := range files {
		a := newArchive(file, c)
		if a.Err != nil {
			samples = append(samples, a)
			continue
		}
		if foreign(a.Name, a.name) != "" || !expected(a.Name, a.name) {
			continue
		}
		best := newest[a.name.Code]
		if best == nil || cmp.Or(a.name.PublishedAt.Compare(best.name.PublishedAt), a.ModTime.Compare(best.ModTime), strings.Compare(a.Location, best.Location)) > 0 {
			newest[a.name.Code] = a
		}
	}
	for _, code := range slices.Sorted(maps.Keys(newest)) {
		samples = append(samples, newest[code])
	}
	return samples
}
