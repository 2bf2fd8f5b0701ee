package report

import (
	"context"
	"fmt"
	"slices"
	"time"

	"flux/internal/output"
	"flux/internal/read/audit"
	"flux/internal/store"
)

const calendarRow = 19.0

// arrival counts one flux's archives on one day.
type arrival struct {
	flux             string
	day              time.Time
	landed, rejected int
}

// arrivalsSQL dates an archive by its publication, else by its landing.
const arrivalsSQL = `
	select coalesce(flux, 'unread') as flux, date_trunc('day', coalesce(published_at, seen_at)) as day,
		count(distinct name) filter (status = 'landed'), count(distinct name) filter (status = 'rejected')
	from archives
	where status in ('landed', 'rejected')
	group by all
	order by flux, day`

func (b *builder) portfolioPeriod(ctx context.Context) error {
	var first, last *time.Time
	err := b.db.QueryRowContext(ctx, store.OverLedger(`
		select coalesce(min(published_at), min(seen_at)), coalesce(max(published_at), max(seen_at))
		from archives where status in ('landed', 'rejected')`)).Scan(&first, &last)
	if err != nil || first == nil {
		b.cover(time.Unix(0, 0), time.Unix(0, 0))
		b.Subtitle = "Nothing has landed yet"
		return err
	}
	b.cover(*first, *last)
	return nil
}

func (b *builder) deliveries(ctx context.Context) error {
	s := b.section("deliveries", "Deliveries",
		"A cell per flux and day of publication. Overdue means that a regular flux has been silent for longer than its rhythm.",
		"No archive has landed. Run flux land.")
	arrivals, err := store.Select(ctx, b.db, func(a *arrival) []any { return []any{&a.flux, &a.day, &a.landed, &a.rejected} }, store.OverLedger(arrivalsSQL))
	if err != nil || len(arrivals) == 0 {
		return err
	}
	gaps, err := audit.Gaps(ctx, b.db, b.Models)
	gaps = slices.DeleteFunc(gaps, func(g audit.FluxGap) bool { return g.PublishedBefore == nil || g.PublishedAfter == nil })
	slices.SortStableFunc(gaps, func(a, b audit.FluxGap) int { return b.PublishedAfter.Compare(*a.PublishedAfter) })
	if err != nil {
		return err
	}

	silences, err := audit.Silences(ctx, b.db, b.Catalog, b.to.AddDate(0, 0, -1)) // the last day may not be over
	if err != nil {
		return err
	}

	s.Chart = &chart{Title: "Calendar of deliveries", Bottom: 4, from: b.from, to: b.to}
	rejected, missing := 0, 0
	for len(arrivals) > 0 {
		end := slices.IndexFunc(arrivals, func(a arrival) bool { return a.flux != arrivals[0].flux })
		if end < 0 {
			end = len(arrivals)
		}
		for _, a := range arrivals[:end] {
			rejected += a.rejected
		}
		s.Chart.calendarRow(arrivals[:end], gaps, silences)
		arrivals = arrivals[end:]
	}
	s.Chart.markDates()

	s.List.Columns = []column{{Name: "Flux"}, {Name: "Numbers not landed"}, {Name: "After"}, {Name: "Before"}}
	for i, g := range gaps {
		if missing += int(g.Last - g.First + 1); i < listed {
			s.List.Rows = append(s.List.Rows, row{Cells: []string{g.Flux, g.Numbers(), day(*g.PublishedBefore), day(*g.PublishedAfter)}, Alert: true})
		}
	}
	if len(gaps) > listed {
		s.List.More = fmt.Sprintf("And %s: see flux audit.", output.Count(len(gaps)-listed, "older gap"))
	}
	b.figure(number(float64(missing), 0), "Archives missing", missing > 0)
	if rejected > 0 {
		b.figure(number(float64(rejected), 0), "Archives rejected", true)
	}
	return nil
}

// calendarRow draws one flux, whose arrivals are in time order.
func (c *chart) calendarRow(arrivals []arrival, gaps []audit.FluxGap, silences []audit.Silence) {
	flux, top := arrivals[0].flux, c.Bottom
	c.Bottom += calendarRow
	c.Across = append(c.Across, tick{At: top + 7, Label: flux})
	c.add(series{Class: "quiet"}, box{X: plotLeft, Y: top, Width: plotRight - plotLeft, Height: calendarRow - 5})
	drawn := map[int64]bool{} // a day shows the gravest thing, which is drawn first
	cell := func(s series, at time.Time, tip string) {
		if at.Before(c.from) || !at.Before(c.to) || drawn[at.Unix()] {
			return
		}
		drawn[at.Unix()] = true
		width := c.x(at.AddDate(0, 0, 1)) - c.x(at)
		c.add(s, box{X: c.x(at), Y: top, Width: tenth(width - min(width/5, 2)), Height: calendarRow - 5, Tip: flux + ", " + day(at) + ": " + tip})
	}

	for _, a := range arrivals {
		if a.rejected > 0 {
			cell(series{"c4", "rejected"}, startOfDay(a.day), fmt.Sprintf("%d rejected, %d landed", a.rejected, a.landed))
		}
	}
	for _, g := range gaps {
		if g.Flux == flux {
			cell(series{"bad", "missing number"}, startOfDay(g.PublishedBefore.Add(g.PublishedAfter.Sub(*g.PublishedBefore)/2)), g.Numbers()+" has not landed")
		}
	}
	for _, a := range arrivals {
		cell(series{"c0", "landed"}, startOfDay(a.day), output.Count(a.landed, "archive"))
	}
	for _, s := range silences {
		for due := startOfDay(s.Overdue); s.Flux == flux && due.Before(startOfDay(s.Until)); due = due.AddDate(0, 0, 1) {
			cell(series{"doubt", "overdue"}, due, "nothing since "+day(s.Since))
		}
	}
}
