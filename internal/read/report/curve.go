package report

import (
	"context"
	"fmt"

	"flux/internal/store"
)

const curveDays = 14

func (b *builder) curve(ctx context.Context) error {
	s := b.section("curve", "Load curve", fmt.Sprintf("Mean active power over each half hour, for the last %d days of curve.", curveDays),
		"No load curve in this period. Curves come from R63, R50, R4x, HDM, the portal and Data Connect.")
	var last *string
	err := b.db.QueryRowContext(ctx, fmt.Sprintf("select max(jour)::varchar from int_half_hours where %s and jour >= %s and jour < %s",
		b.meter, date(b.from), date(b.to))).Scan(&last)
	if err != nil || last == nil {
		return err
	}
	type point struct {
		step
		produced bool
		meters   int
	}
	points, err := store.Select(ctx, b.db, func(p *point) []any { return append(stepFields(&p.step), &p.produced, &p.meters) }, fmt.Sprintf(`
		select debut, debut + interval 30 minute, sum(energie_wh)::double / 500, grandeur_metier = 'PROD', count(*)
		from courbes_demi_heure
		where %s and jour > date '%s' - %d and jour <= date '%[2]s' and debut >= $1 and energie_wh is not null
		group by debut, grandeur_metier
		order by debut`, b.meter, *last, curveDays), b.since)
	if err != nil || len(points) == 0 {
		return err
	}
	curves, most := map[bool][]step{}, 0
	for _, p := range points {
		curves[p.produced], most = append(curves[p.produced], p.step), max(most, p.meters)
	}
	if most > 1 {
		s.Note += fmt.Sprintf(" It is the sum of the meters that have one: %d at most.", most)
	}
	from, to := startOfDay(points[0].from), startOfDay(points[len(points)-1].from).AddDate(0, 0, 1)
	s.Chart = newChart(s.Title, "kW", from, to, []float64{peak(curves[false]), peak(curves[true])})
	for i, named := range []series{{"c0", "consumption"}, {"c2", "production"}} {
		if steps := curves[i == 1]; len(steps) > 0 {
			s.Chart.staircase(named, steps, true)
		}
	}
	return nil
}
