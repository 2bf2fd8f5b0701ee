package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"flux/internal/output"
	"flux/internal/store"
)

const noConsumption = "No consumption. It takes two readings of a meter, or an energy."

// part is a piece of a stacked bar. Its value is in Wh.
type part struct {
	step
	label   string
	quality string
	missing int // intervals whose energy is not known
}

func partFields(p *part) []any { return append(stepFields(&p.step), &p.label, &p.quality, &p.missing) }

// stack returns each part's base: the sum of the parts before it that start at
// the same time and have the same sign. It also returns their tops.
func stack(parts []part, scale float64) (bases, tops []float64) {
	type pile struct {
		at       int64
		negative bool
	}
	heights := map[pile]float64{}
	for _, p := range parts {
		key := pile{p.from.Unix(), p.value < 0}
		bases = append(bases, heights[key])
		heights[key] += p.value * scale
		tops = append(tops, heights[key])
	}
	return bases, tops
}

// monthly has a period of its own: a file from the portal holds years of history.
func (b *builder) monthly(ctx context.Context) error {
	s := b.section("consumption", "Monthly consumption", "All meters, by quality, as flux conso --by month gives them.", noConsumption)
	const months = `
		select range_start::timestamptz, range_end::timestamptz, coalesce(sum(energie_wh), 0)::double, qualite::varchar, qualite::varchar,
			count(*) filter (qualite = 'manquant')
		from (
			select pdl, range_start, range_end, sum(energie_wh) as energie_wh, coalesce(max(qualite), as_quality('manquant')) as qualite
			from conso_sums(%[1]s, %[2]s, 'month', null, null)
			full join conso_ranges(%[1]s, %[2]s, 'month', null) using (pdl, range_start, range_end)
			group by all
		)
		group by range_start, range_end, qualite
		order by range_start, qualite`
	var last *time.Time
	if err := b.db.QueryRowContext(ctx, "select last_day(max(jour_fin) - 1) + 1 from consommations").Scan(&last); err != nil || last == nil {
		return err
	}
	until := cmp.Or(b.asked.To, *last)
	parts, err := selectWithMacros(ctx, b.db, partFields, fmt.Sprintf(months,
		date(cmp.Or(b.asked.From, startOfMonth(until).AddDate(0, -13, 0))), date(until)))
	if err != nil || len(parts) == 0 {
		return err
	}
	bases, tops := stack(parts, 1e-6)
	s.Chart = newChart(s.Title, "MWh", parts[0].from, parts[len(parts)-1].to, tops)
	classes := map[string]string{"réel": "c0", "proraté": "c2", "estimé": "c1", "douteux": "doubt"}
	var total float64
	for i, p := range parts {
		total += p.value
		if p.missing > 0 {
			left, right := s.Chart.x(p.from), s.Chart.x(p.to)
			s.Chart.add(series{"bad", "month with a hole"}, box{X: tenth((left+right)/2 - 4), Y: plotTop - 14, Width: 8, Height: 8,
				Tip: fmt.Sprintf("%s: %s of unknown energy", monthName(p.from), output.Count(p.missing, "meter"))})
			continue
		}
		s.Chart.bar(series{cmp.Or(classes[p.quality], "c5"), p.quality}, p.from, p.to, [2]float64{0.2, 0.8}, bases[i], tops[i],
			fmt.Sprintf("%s, %s: %s kWh", monthName(p.from), p.quality, number(p.value/1000, 0)))
	}
	b.figure(energy(total), "Used since "+parts[0].from.In(output.Paris()).Format("Jan 2006"), false)
	return nil
}

func (m *meter) daily(ctx context.Context) error {
	s := m.section("consumption", "Daily consumption",
		"By time class. Where readings are more than a day apart, each day has its share.", noConsumption)
	parts, err := selectWithMacros(ctx, m.db, partFields, fmt.Sprintf(`
		with days as (
			select jour, classe_temporelle, sum(days.energie_wh) as energie_wh, max(days.qualite) as qualite
			from (from consommations_jour where %[3]s) as days
			left join (select jour_debut as periode_debut, grille_facturee from periodes where %[3]s) using (periode_debut)
			where if(%[4]t, grille = grille_facturee, retenue)
			group by all
		)
		select jour::timestamptz, (jour + 1)::timestamptz, coalesce(energie_wh, 0)::double,
			coalesce(classe_temporelle, 'all hours') as class, coalesce(qualite, 'manquant'), (energie_wh is null)::integer
		from (select day::date as jour from range(%[1]s, %[2]s, interval 1 day) as days(day))
		left join days using (jour)
		order by jour, class`, date(m.from.In(output.Paris())), date(m.to.In(output.Paris())), m.contract, m.asked.Contract != ""))
	if err != nil || len(parts) == 0 {
		return err
	}
	bases, tops := stack(parts, 1e-3)
	s.Chart = newChart(s.Title, "kWh", m.from, m.to, tops)
	var classes []string
	var total float64
	for _, p := range parts {
		if p.missing > 0 {
			s.Chart.bar(series{"hole", "unknown"}, p.from, p.to, [2]float64{0, 1}, s.Chart.low, s.Chart.high, day(p.from)+": energy unknown")
		}
		classes = append(classes, p.label)
	}
	slices.Sort(classes)
	classes = slices.Compact(classes)
	for i, p := range parts {
		if p.missing > 0 && p.value == 0 {
			continue
		}
		total += p.value
		s.Chart.bar(series{colour(slices.Index(classes, p.label)), p.label}, p.from, p.to, [2]float64{0.1, 0.9}, bases[i], tops[i],
			fmt.Sprintf("%s, %s: %s kWh, %s", day(p.from), p.label, number(p.value/1000, 3), p.quality))
	}
	slices.SortFunc(s.Chart.Legend, func(a, b series) int { return cmp.Compare(a.Label, b.Label) })
	m.figure(energy(total), "Consumption measured", false)
	return nil
}

func date(day time.Time) string { return "date '" + day.Format(time.DateOnly) + "'" }

func selectWithMacros[T any](ctx context.Context, db *store.DB, fields func(*T) []any, query string) ([]T, error) {
	if err := db.DefineFor(ctx, query); err != nil {
		return nil, err
	}
	return store.Select(ctx, db, fields, query)
}
