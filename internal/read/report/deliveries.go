package report

import (
	"context"
	"maps"
	"slices"
	"time"

	"flux/internal/read/audit"
	"flux/internal/store"
)

const (
	calendarRow = 19.0
	labelLength = 7 // the letters that fit beside a row
)

// arrival counts one flux's archives on one day.
type arrival struct {
	flux             string
	day              time.Time
	landed, rejected int
	isPublished      bool // day is not merely that of their landing
}

// arrivalsSQL dates an archive by its publication, else by its landing.
const arrivalsSQL = `
	select
		coalesce(flux, '?') as flux, date_trunc('day', coalesce(published_at, seen_at)) as day,
		count(distinct name) filter (status = 'landed'), count(distinct name) filter (status = 'rejected'),
		bool_or(published_at is not null)
	from archives
	where status in ('landed', 'rejected')
	group by all
	order by flux, day`

// deliveries has days of its own, since a file is published after what it measures.
func (b *builder) deliveries(ctx context.Context) error {
	arrivals, err := store.Select(ctx, b.db, func(a *arrival) []any {
		return []any{&a.flux, &a.day, &a.landed, &a.rejected, &a.isPublished}
	}, store.OverLedger(arrivalsSQL))
	if err != nil {
		return err
	}
	byFlux, published, rejected := map[string][]arrival{}, map[string]int{}, 0
	var days []time.Time
	for _, a := range arrivals {
		byFlux[a.flux], rejected = append(byFlux[a.flux], a), rejected+a.rejected
		if a.isPublished {
			days = append(days, a.day)
			published[a.flux]++
		}
	}
	if rejected > 0 {
		b.figure(b.say("Archives rejected"), b.count(rejected), true)
	}
	gaps, err := audit.Gaps(ctx, b.db, b.known.Models)
	if err != nil {
		return err
	}
	gaps = slices.DeleteFunc(gaps, func(g audit.FluxGap) bool { return g.PublishedBefore == nil || g.PublishedAfter == nil })
	// Downloads tell no time, or come once: they make no calendar.
	if recurs := len(days) > len(published); !recurs && len(gaps) == 0 {
		return nil
	}

	first, last := slices.MinFunc(days, time.Time.Compare), slices.MaxFunc(days, time.Time.Compare)
	calendar := b.asked.within(span{first, startOfDay(last).AddDate(0, 0, 1)})
	silences, err := audit.Silences(ctx, b.db, b.known.Catalog, calendar.lastDay()) // that day may not be over
	if err != nil {
		return err
	}
	title := b.say("Deliveries")
	c := &chart{Title: title, Bottom: 4, span: calendar, locale: b.locale}
	for _, flux := range slices.Sorted(maps.Keys(byFlux)) {
		if published[flux] > 0 || slices.ContainsFunc(byFlux[flux], func(a arrival) bool { return a.rejected > 0 }) {
			c.calendarRow(byFlux[flux], gaps, silences)
		}
	}
	c.markDates()
	note := b.say("A cell per flux and day of publication. Overdue means that a regular flux has been silent for longer than its rhythm.")
	b.show(section{ID: "deliveries", Title: title, Note: note, Chart: c, List: b.missingArchives(gaps)})
	return nil
}

// missingArchives counts them in a figure, and lists the newest.
func (b *builder) missingArchives(gaps []audit.FluxGap) list {
	slices.SortStableFunc(gaps, func(a, b audit.FluxGap) int { return b.PublishedAfter.Compare(*a.PublishedAfter) })
	l := list{Columns: []column{label("Flux"), label(b.say("Numbers not landed")), label(b.say("After")), label(b.say("Before"))}}
	missing := 0
	for i, g := range gaps {
		if missing += int(g.Last - g.First + 1); i < listed {
			l.add(true, g.Flux, g.Numbers(), b.day(*g.PublishedBefore), b.day(*g.PublishedAfter))
		}
	}
	if len(gaps) > listed {
		l.More = b.firstOf(listed, len(gaps), "flux audit")
	}
	b.figure(b.say("Archives missing"), b.count(missing), missing > 0)
	return l
}

// calendarRow draws one flux, whose arrivals are in time order.
func (c *chart) calendarRow(arrivals []arrival, gaps []audit.FluxGap, silences []audit.Silence) {
	flux, top := arrivals[0].flux, c.Bottom
	c.Bottom += calendarRow
	c.Across = append(c.Across, tick{At: top + 7, Label: flux[:min(len(flux), labelLength)]})
	c.add(series{Class: "quiet"}, box{X: plotLeft, Y: top, Width: plotRight - plotLeft, Height: calendarRow - 5})
	drawn := map[int64]bool{} // a day shows the gravest thing, which is drawn first
	cell := func(s series, at time.Time, tip string) {
		if at.Before(c.from) || !at.Before(c.to) || drawn[at.Unix()] {
			return
		}
		drawn[at.Unix()] = true
		width := c.x(at.AddDate(0, 0, 1)) - c.x(at)
		c.add(s, box{X: c.x(at), Y: top, Width: tenth(width - min(width/5, 2)), Height: calendarRow - 5, Tip: c.say("%s, %s: %s", flux, c.day(at), tip)})
	}

	for _, a := range arrivals {
		if a.rejected > 0 {
			cell(series{"c4", c.say("rejected")}, startOfDay(a.day), c.say("%s rejected, %s landed", c.count(a.rejected), c.count(a.landed)))
		}
	}
	for _, g := range gaps {
		if g.Flux == flux {
			cell(series{"bad", c.say("missing number")}, startOfDay(g.PublishedBefore.Add(g.PublishedAfter.Sub(*g.PublishedBefore)/2)), c.say("%s has not landed", g.Numbers()))
		}
	}
	for _, a := range arrivals {
		cell(series{"c0", c.say("landed")}, startOfDay(a.day), c.say("%s landed", c.count(a.landed)))
	}
	for _, s := range silences {
		for due := startOfDay(s.Overdue); s.Flux == flux && due.Before(startOfDay(s.Until)); due = due.AddDate(0, 0, 1) {
			cell(series{"doubt", c.say("overdue")}, due, c.say("nothing since %s", c.day(s.Since)))
		}
	}
}
