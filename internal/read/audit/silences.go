package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"flux/internal/catalog"
	"flux/internal/store"
)

// Silence is a time during which a regular flux was overdue.
type Silence struct {
	Flux                  string
	Every                 time.Duration
	Since, Overdue, Until time.Time // the last archive before it, its start and its end
	Lasts                 bool      // no archive has ended it
}

// publication is a day's archives in one series.
type publication struct {
	flux, name string
	at         time.Time
	live       bool
}

func publications(ctx context.Context, q store.Querier) ([]publication, error) {
	return store.Select(ctx, q, func(p *publication) []any { return []any{&p.flux, &p.name, &p.at, &p.live} }, query("publications"))
}

// Silences returns those that have begun before a time.
func Silences(ctx context.Context, q store.Querier, known *catalog.Catalog, asOf time.Time) ([]Silence, error) {
	all, err := publications(ctx, q)
	return silencesIn(all, known, asOf), err
}

// silencesIn judges a flux and rhythm as one, since subscriptions come and go. A flux
// is no longer due once its successor has been published in its stead.
func silencesIn(all []publication, known *catalog.Catalog, asOf time.Time) []Silence {
	var found, open []Silence
	newest := map[string]time.Time{}
	for _, p := range all {
		entry, _ := known.Lookup(p.flux)
		every := cmp.Or(known.ParseName(p.name).Every, entry.Every)
		grace := max(48*time.Hour, every/4) // a weekend, or more for a slow rhythm
		if i := slices.IndexFunc(open, func(s Silence) bool { return s.Flux == p.flux && s.Every == every }); i >= 0 {
			open[i].Until, open[i].Lasts = p.at, false
			found, open = append(found, open[i]), slices.Delete(open, i, i+1)
		}
		if newest[p.flux] = p.at; every > 0 {
			open = append(open, Silence{p.flux, every, p.at, p.at.Add(every + grace), asOf, true})
		}
	}
	slices.Reverse(open)
	return slices.DeleteFunc(append(found, open...), func(s Silence) bool {
		entry, _ := known.Lookup(s.Flux)
		handedOver := s.Lasts && slices.ContainsFunc(entry.Successors, func(code string) bool { return newest[code].After(s.Since) })
		return handedOver || !s.Overdue.Before(s.Until)
	})
}

// silences reports each flux that is overdue. A database that has been fed as
// archives came out is judged against the present. One loaded after the fact is
// a piece of history, and is judged against its own newest archive.
func (a *auditor) silences(ctx context.Context) error {
	all, err := publications(ctx, a.q)
	if err != nil || len(all) == 0 {
		return err
	}
	asOf, basis := all[len(all)-1].at, "newest_archive"
	if slices.ContainsFunc(all, func(p publication) bool { return p.live }) {
		asOf, basis = a.Now.Truncate(time.Second), "now"
	}
	if !a.AsOf.IsZero() {
		asOf, basis = a.AsOf, "given"
	}
	a.report.AsOf, a.report.Basis = inParis(&asOf), basis
	for _, s := range silencesIn(all, a.Catalog, asOf) {
		if s.Lasts {
			a.add(Finding{Type: "quiet", NeedsPerson: true, Flux: s.Flux, Date: &s.Overdue, subject: fmt.Sprint(s.Flux, s.Every, s.Since.Unix()),
				Next: "check that `flux run` still runs, and that the subscription has not ended",
				Detail: fmt.Sprintf("%s: nothing since %s, %d days before %s; it is due every %d day(s)",
					s.Flux, day(&s.Since), days(asOf.Sub(s.Since)), day(&asOf), days(s.Every))})
		}
	}
	return nil
}

func days(d time.Duration) int { return int(d.Round(24*time.Hour).Hours() / 24) }
