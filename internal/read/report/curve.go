package report

import (
	"context"
	"fmt"
)

const curveDays = 14

func (b *builder) curve(ctx context.Context) error {
	known, err := selectRows(ctx, b, spanFields, fmt.Sprintf(`
		select greatest(min(jour), max(jour) + 1 - %d)::timestamptz, (max(jour) + 1)::timestamptz
		from int_half_hours
		where %s and %s
		having count(*) > 0`, curveDays, b.meter, b.has("jour")))
	if err != nil || len(known) == 0 {
		return err
	}
	days := known[0]
	type point struct {
		step
		isProduced bool
	}
	points, err := selectRows(ctx, b, func(p *point) []any { return append(stepFields(&p.step), &p.isProduced) }, `
		select debut, debut + interval 30 minute, sum(energie_wh)::double / 500, grandeur_metier = 'PROD'
		from courbes_demi_heure as curve
		where `+b.held("curve.debut")+` and `+days.has("jour")+` and energie_wh is not null
		group by debut, grandeur_metier
		order by debut`)
	if err != nil || len(points) == 0 {
		return err
	}
	var consumed, produced []step
	for _, p := range points {
		if p.isProduced {
			produced = append(produced, p.step)
		} else {
			consumed = append(consumed, p.step)
		}
	}

	days.from = startOfDay(points[0].from)
	title := b.say("Load curve")
	c := b.newChart(title, "kW", days, []float64{highest(consumed), highest(produced)})
	c.staircase(series{"c0", b.say("consumption")}, consumed, true)
	c.staircase(series{"c2", b.say("production")}, produced, true)
	note := b.say("Mean power over each half hour, from %s to %s inclusive.", b.longDay(days.from), b.longDay(days.lastDay()))
	if isPortfolio := b.asked.PDL == "" && !b.isCustomers(); isPortfolio {
		coverage, err := b.curveCoverage(ctx, days)
		if err != nil {
			return err
		}
		note += " " + coverage
	}
	b.show(section{ID: "curve", Title: title, Note: note, Chart: c})
	return nil
}

// curveCoverage says how much of the portfolio its curve is: often few meters have one.
func (b *builder) curveCoverage(ctx context.Context, days span) (string, error) {
	var meters int
	var share float64
	err := b.db.QueryRowContext(ctx, fmt.Sprintf(`
		with consumed as (select sum(energie_wh) as total_wh from consommations_jour where retenue and %s)
		select
			count(distinct pdl),
			coalesce(sum(energie_wh) filter (grandeur_metier = 'CONS') / nullif(any_value(total_wh), 0), 0)::double
		from int_half_hours, consumed
		where %[1]s`, days.has("jour"))).Scan(&meters, &share)
	// A curve may add up to a little more than the indexes, which are rounded.
	return b.say("It adds up the meters that have one (%s), and covers %s of the energy consumed on those days.",
		b.count(meters), b.percent(min(share, 1))), err
}
