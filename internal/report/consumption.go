package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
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
func stack(parts []part, scale func(part) float64) (bases, tops []float64) {
	type pile struct {
		at       int64
		negative bool
	}
	heights := map[pile]float64{}
	for _, p := range parts {
		key := pile{p.from.Unix(), p.value < 0}
		bases = append(bases, heights[key])
		heights[key] += p.value * scale(p)
		tops = append(tops, heights[key])
	}
	return bases, tops
}

// monthly has a period of its own: a file from the portal holds years of history.
func (b *builder) monthly(ctx context.Context) error {
	s := b.section("consumption", "Monthly consumption",
		"All meters, by quality. Nothing is prorated: an interval between two readings counts in the month of its middle.", noConsumption)
	err := b.gather(ctx, `
		select date_trunc('month', jour_debut + ((jour_fin - jour_debut) // 2)::integer)::timestamptz as month, qualite,
			sum(energie_wh) as wh, count(*) - count(energie_wh) as holes
		from consommations
		where $share
		group by month, qualite`)
	if err != nil {
		return err
	}
	parts, err := store.Select(ctx, b.db, partFields, `
		select month, month + interval 1 month, coalesce(sum(wh), 0)::double, qualite, qualite, sum(holes)::bigint
		from gathered
		group by month, qualite
		qualify month >= max(month) over () - interval 1 year
		order by month, list_position(['réel', 'estimé', 'douteux', 'incomplet'], qualite)`)
	if err != nil || len(parts) == 0 {
		return err
	}
	bases, tops := stack(parts, func(part) float64 { return 1e-6 })
	s.Chart = newChart(s.Title, "MWh", parts[0].from, parts[len(parts)-1].to, tops)
	classes := map[string]string{"réel": "c0", "estimé": "c1", "douteux": "doubt"}
	var total float64
	for i, p := range parts {
		total += p.value
		if p.missing > 0 {
			left, right := s.Chart.x(p.from), s.Chart.x(p.to)
			s.Chart.add(series{"bad", "month with a hole"}, box{X: tenth((left+right)/2 - 4), Y: plotTop - 14, Width: 8, Height: 8,
				Tip: fmt.Sprintf("%s: %s of unknown energy", monthName(p.from), output.Count(p.missing, "interval"))})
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
		"By time class. Where readings are more than a day apart, one wide bar shows the mean per day.", noConsumption)
	parts, err := store.Select(ctx, m.db, partFields, `
		select jour_debut::timestamptz, jour_fin::timestamptz, coalesce(sum(energie_wh), 0)::double,
			coalesce(classe_temporelle, 'all hours') as class, string_agg(distinct qualite, ', ' order by qualite),
			count(*) filter (energie_wh is null)
		from consommations_par_classe
		where pdl = ? and jour_fin > ?::timestamptz and jour_debut < ?::timestamptz
		group by jour_debut, jour_fin, class
		order by jour_debut, jour_fin, class`, m.pdl, m.from, m.to)
	if err != nil || len(parts) == 0 {
		return err
	}
	bases, tops := stack(parts, func(p part) float64 { return 1e-3 / days(p.from, p.to) })
	s.Chart = newChart(s.Title, "kWh", m.from, m.to, tops)
	var classes []string
	var total float64
	for _, p := range parts {
		if p.missing > 0 {
			s.Chart.bar(series{"hole", "unknown"}, p.from, p.to, [2]float64{0, 1}, s.Chart.low, s.Chart.high, span(p.from, p.to)+": energy unknown")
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
		margin := 0.1 / days(p.from, p.to)
		s.Chart.bar(series{colour(slices.Index(classes, p.label)), p.label}, p.from, p.to, [2]float64{margin, 1 - margin}, bases[i], tops[i],
			fmt.Sprintf("%s, %s: %s kWh, %s", span(p.from, p.to), p.label, number(p.value/1000, 3), p.quality))
	}
	slices.SortFunc(s.Chart.Legend, func(a, b series) int { return cmp.Compare(a.Label, b.Label) })
	m.figure(energy(total), "Consumption measured", false)
	return nil
}

// days counts the days between two midnights, whether or not the clocks changed.
func days(from, to time.Time) float64 { return max(1, math.Round(to.Sub(from).Hours()/24)) }

func span(from, to time.Time) string {
	if days(from, to) == 1 {
		return day(from)
	}
	return day(from) + " to " + day(to) + " (excluded)"
}
