package report

import (
	"context"
	"fmt"
	"slices"
	"time"

	"flux/internal/catalog"
	"flux/internal/output"
	"flux/internal/store"
)

const calendarRow = 19.0

// arrival counts one flux's archives on one day.
type arrival struct {
	flux             string
	day              time.Time
	landed, rejected int
}

// gap is a range of sequence numbers that has not landed.
type gap struct {
	flux          string
	first, last   int
	before, after time.Time // publication of the archives around it
}

func (g gap) numbers() string {
	if g.first == g.last {
		return fmt.Sprintf("%05d", g.first)
	}
	return fmt.Sprintf("%05d to %05d", g.first, g.last)
}

// arrivalsSQL dates an archive by its publication, else by its landing.
const arrivalsSQL = `
	select coalesce(flux, 'unread') as flux, date_trunc('day', coalesce(published_at, seen_at)) as day,
		count(distinct name) filter (status = 'landed'), count(distinct name) filter (status = 'rejected')
	from flux_private.archives
	where status in ('landed', 'rejected')
	group by all
	order by flux, day`

func (b *builder) portfolioPeriod(ctx context.Context) error {
	var first, last *time.Time
	err := b.db.QueryRowContext(ctx, `
		select coalesce(min(published_at), min(seen_at)), coalesce(max(published_at), max(seen_at))
		from flux_private.archives where status in ('landed', 'rejected')`).Scan(&first, &last)
	if err != nil || first == nil {
		b.Subtitle = "Nothing has landed yet"
		return err
	}
	b.cover(*first, *last)
	return nil
}

func (b *builder) deliveries(ctx context.Context, known *catalog.Catalog) error {
	s := b.section("deliveries", "Deliveries",
		"A cell per flux and day of publication. Overdue means that a regular flux has been silent for longer than its rhythm.",
		"No archive has landed. Run flux land.")
	arrivals, err := store.Select(ctx, b.db, func(a *arrival) []any { return []any{&a.flux, &a.day, &a.landed, &a.rejected} }, arrivalsSQL)
	if err != nil || len(arrivals) == 0 {
		return err
	}
	gaps, err := store.Select(ctx, b.db, func(g *gap) []any { return []any{&g.flux, &g.first, &g.last, &g.before, &g.after} }, `
		select flux, first_missing, last_missing, published_before, published_after
		from stg_sequence_gaps
		where published_before is not null and published_after is not null
		order by published_after desc, sequence_key, first_missing`)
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
		s.Chart.calendarRow(arrivals[:end], gaps, rhythm(known, arrivals[0].flux))
		arrivals = arrivals[end:]
	}
	s.Chart.markDates()

	s.List.Columns = []column{{Name: "Flux"}, {Name: "Numbers not landed"}, {Name: "After"}, {Name: "Before"}}
	for i, g := range gaps {
		if missing += g.last - g.first + 1; i < listed {
			s.List.Rows = append(s.List.Rows, row{Cells: []string{g.flux, g.numbers(), day(g.before), day(g.after)}, Alert: true})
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

// rhythm returns the days after which a flux is due again, or 0 if it never is.
func rhythm(known *catalog.Catalog, code string) int {
	entry, _ := known.Lookup(code)
	every, own := entry.Rhythms[code]
	if !own {
		every = entry.Every
	}
	return int(every / (24 * time.Hour))
}

// calendarRow draws one flux, whose arrivals are in time order.
func (c *chart) calendarRow(arrivals []arrival, gaps []gap, every int) {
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
		if g.flux == flux {
			cell(series{"bad", "missing number"}, startOfDay(g.before.Add(g.after.Sub(g.before)/2)), g.numbers()+" has not landed")
		}
	}
	for i, a := range arrivals {
		at, next := startOfDay(a.day), c.to.AddDate(0, 0, -1) // the last day may not be over
		cell(series{"c0", "landed"}, at, output.Count(a.landed, "archive"))
		if i+1 < len(arrivals) {
			next = arrivals[i+1].day
		}
		for due := at.AddDate(0, 0, every+every/7); every > 0 && due.Before(next); due = due.AddDate(0, 0, 1) {
			cell(series{"doubt", "overdue"}, due, "nothing since "+day(at))
		}
	}
}
