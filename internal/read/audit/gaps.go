package audit

import (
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

// FluxGap is a gap, with the code of its flux.
type FluxGap struct {
	Flux string
	Gap
}

// Numbers returns its first and its last.
func (g Gap) Numbers() string {
	if g.Last > g.First {
		return fmt.Sprintf("%05d-%05d", g.First, g.Last)
	}
	return fmt.Sprintf("%05d", g.First)
}

// Gaps returns the archives that are missing from their sequence. models is as in Options.
func Gaps(ctx context.Context, q store.Querier, models map[string]string) ([]FluxGap, error) {
	return store.Select(ctx, q, func(r *FluxGap) []any {
		return []any{&r.Flux, &r.Key, &r.First, &r.Last, &r.Fate, &r.PublishedBefore, &r.PublishedAfter}
	}, onLedger("gaps", models))
}

func (a *auditor) gaps(ctx context.Context) error {
	rows, err := Gaps(ctx, a.q, a.Models)
	for _, r := range rows {
		r.PublishedBefore, r.PublishedAfter = inParis(r.PublishedBefore), inParis(r.PublishedAfter)
		fate, next := "never received", "ask Enedis to send these numbers again, quoting the key and the dates"
		switch r.Fate {
		case "rejected":
			fate, next = "received and rejected", "deal with the rejected archive; ask for it again only if it is damaged"
		case "unreadable":
			fate = "received, but with no known document in it"
		case "ignored":
			fate, next = "set aside with --ignore, or forgotten", ""
		}
		a.add(Finding{Type: "gap", NeedsPerson: r.Fate != "ignored", Flux: r.Flux, Next: next, Date: r.PublishedAfter, Gap: &r.Gap,
			subject: fmt.Sprint(r.Key, r.Numbers(), day(r.PublishedBefore)),
			Detail:  fmt.Sprintf("%s %s: %s, between %s and %s", r.Key, r.Numbers(), fate, day(r.PublishedBefore), day(r.PublishedAfter))})
	}
	return err
}
