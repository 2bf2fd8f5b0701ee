package audit

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"flux/internal/store"
)

// Gap is a range of archives that have not landed, for the same reason.
type Gap struct {
	Key             string     `json:"sequence_key"`
	First           int64      `json:"first"`
	Last            int64      `json:"last"`
	Fate            string     `json:"fate"`             // never_received, rejected, unreadable or ignored
	PublishedBefore *time.Time `json:"published_before"` // the landed archives on each side
	PublishedAfter  *time.Time `json:"published_after"`
}

func (a *auditor) gaps(ctx context.Context) error {
	type row struct {
		flux string
		Gap
	}
	rows, err := store.Select(ctx, a.q, func(r *row) []any {
		return []any{&r.flux, &r.Key, &r.First, &r.Last, &r.Fate, &r.PublishedBefore, &r.PublishedAfter}
	}, a.onLedger("gaps"))
	for _, r := range rows {
		r.PublishedBefore, r.PublishedAfter = inParis(r.PublishedBefore), inParis(r.PublishedAfter)
		numbers := fmt.Sprintf("%05d", r.First)
		if r.Last > r.First {
			numbers += fmt.Sprintf("-%05d", r.Last)
		}
		fate, next := "never received", "ask Enedis to send these numbers again, quoting the key and the dates"
		switch r.Fate {
		case "rejected":
			fate, next = "received and rejected", "deal with the rejected archive; ask for it again only if it is damaged"
		case "unreadable":
			fate = "received, but with no known document in it"
		case "ignored":
			fate, next = "set aside with --ignore", ""
		}
		a.add(Finding{Type: "gap", NeedsPerson: r.Fate != "ignored", Flux: r.flux, Next: next, Date: r.PublishedAfter, Gap: &r.Gap,
			Detail: fmt.Sprintf("%s %s: %s, between %s and %s", r.Key, numbers, fate, day(r.PublishedBefore), day(r.PublishedAfter))})
	}
	return err
}

// silences reports each flux that is overdue. A database that has been fed as
// archives came out is judged against the present. One loaded after the fact is
// a piece of history, and is judged against its own newest archive.
func (a *auditor) silences(ctx context.Context) error {
	type newest struct {
		flux, name string
		published  time.Time
		live       bool
	}
	series, err := store.Select(ctx, a.q, func(n *newest) []any { return []any{&n.flux, &n.name, &n.published, &n.live} }, query("newest"))
	if err != nil || len(series) == 0 {
		return err
	}
	asOf, basis := series[0].published, "newest_archive"
	for _, s := range series {
		if s.live {
			asOf, basis = a.Now.Truncate(time.Second), "now"
		}
	}
	if !a.AsOf.IsZero() {
		asOf, basis = a.AsOf, "given"
	}
	a.report.AsOf, a.report.Basis = inParis(&asOf), basis

	// Subscriptions come and go, so only the newest of a flux and rhythm counts.
	type rhythm struct {
		flux  string
		every time.Duration
	}
	judged := map[rhythm]bool{}
	for _, s := range series {
		entry, _ := a.Catalog.Lookup(s.flux)
		r := rhythm{s.flux, cmp.Or(a.Catalog.ParseName(s.name).Every, entry.Every)}
		if overdue := s.published.Add(r.every + grace(r.every)); r.every > 0 && !judged[r] && overdue.Before(asOf) {
			a.add(Finding{Type: "quiet", NeedsPerson: true, Flux: s.flux, Date: &overdue,
				Next: "check that `flux run` still runs, and that the subscription has not ended",
				Detail: fmt.Sprintf("%s: nothing since %s, %d days before %s; it is due every %d day(s)",
					s.flux, day(&s.published), days(asOf.Sub(s.published)), day(&asOf), days(r.every))})
		}
		judged[r] = true
	}
	return nil
}

// grace is how late a delivery may be: a weekend, or more for a slow rhythm.
func grace(every time.Duration) time.Duration { return max(48*time.Hour, every/4) }

func days(d time.Duration) int { return int(d.Round(24*time.Hour).Hours() / 24) }
