package report

import (
	"context"
	"time"

	"flux/internal/output"
	"flux/internal/store"
)

func (b *builder) supplied(ctx context.Context) error {
	s := b.section("meters", "Meters supplied", "Meters under contract at the end of each day.",
		"No contract in this period. Contracts come from C15 and C12.")
	days, err := store.Select(ctx, b.db, stepFields, `
		select day, day + interval 1 day as night, count(distinct pdl)
		from range($1::timestamptz, $2::timestamptz, interval 1 day) as days(day)
		left join contrats
			on coalesce(debut, '-infinity') < day + interval 1 day and coalesce(fin, 'infinity') >= day + interval 1 day
		group by day
		order by day`, b.from, b.to)
	if err != nil || peak(days) == 0 {
		return err
	}
	s.Chart = newChart(s.Title, "meters", b.from, b.to, []float64{peak(days), 5}) // no fraction of a meter on the axis
	s.Chart.staircase(series{Class: "c0"}, days, true)
	last := days[len(days)-1]
	b.figure(number(last.value, 0), "Meters on "+day(last.from), false)
	return nil
}

func peak(steps []step) (highest float64) {
	for _, s := range steps {
		highest = max(highest, s.value)
	}
	return highest
}

func monthName(t time.Time) string { return t.In(output.Paris()).Format("January 2006") }
