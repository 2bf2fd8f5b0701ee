package report

import (
	"context"
	"fmt"

	"flux/internal/store"
)

// meterMonth is what a meter consumed in a calendar month, or in the part of it that was asked for.
type meterMonth struct {
	span
	pdl, quality string
	kwh          float64
}

func meterMonthFields(m *meterMonth) []any { return []any{&m.pdl, &m.from, &m.to, &m.kwh, &m.quality} }

func (m meterMonth) isMissing() bool { return m.quality == "manquant" }
func (m meterMonth) isWhole() bool   { return m.quality != "manquant" && m.quality != "incomplet" }

// meterMonths returns the rows of `flux conso --by month`. A meter that has contracts is not missed outside them.
func (b *builder) meterMonths(ctx context.Context, days span) ([]meterMonth, error) {
	meters := "null"
	if b.asked.PDL != "" {
		meters = store.List(b.asked.PDL)
	}
	return selectRows(ctx, b, meterMonthFields, fmt.Sprintf(`
		with months as (
			select pdl, range_start, range_end, sum(energie_wh) as energie_wh, max(qualite) as qualite
			from conso_sums(%[1]s, 'month', null, %[2]s)
			group by pdl, range_start, range_end
		)
		select
			pdl, range_start, range_end, coalesce(energie_wh, 0)::double / 1000, coalesce(qualite::varchar, 'manquant')
		from months
		full join conso_ranges(%[1]s, 'month', %[2]s) using (pdl, range_start, range_end)
		where energie_wh is not null
			or pdl not in (select pdl from contrats)
			or (pdl, month_of(range_start)) in (select (pdl, mois) from periodes)
		order by range_start, pdl`, days.dates(), meters))
}

// consumption shows the portfolio's by month, by half hour and, last as it is long, by meter.
func (b *builder) consumption(ctx context.Context) error {
	months, err := b.meterMonths(ctx, b.span)
	if err != nil {
		return err
	}
	earlier, err := b.meterMonths(ctx, b.yearBefore())
	if err != nil {
		return err
	}
	b.monthly(months, earlier)
	if err := b.curve(ctx); err != nil {
		return err
	}
	return b.ranking(ctx, months, earlier)
}

// monthTotal adds up the meters of a month.
type monthTotal struct {
	span
	kwh       float64
	byQuality map[string]float64
	missing   int  // meters
	isWhole   bool // for some meter
}

// totalsByMonth takes months in time order.
func totalsByMonth(months []meterMonth) (totals []monthTotal) {
	for _, m := range months {
		if len(totals) == 0 || monthNumber(totals[len(totals)-1].from) != monthNumber(m.from) {
			totals = append(totals, monthTotal{span: span{startOfDay(m.from), startOfDay(m.to)}, byQuality: map[string]float64{}})
		}
		total := &totals[len(totals)-1]
		if m.isMissing() {
			total.missing++
			continue
		}
		total.isWhole = total.isWhole || m.isWhole()
		total.kwh += m.kwh
		total.byQuality[m.quality] += m.kwh
	}
	return totals
}

// aYearLater sets months beside those of the next year. One in which the data only begins would look like a dip.
func aYearLater(months []meterMonth) (steps []step) {
	for _, total := range totalsByMonth(months) {
		if total.isWhole {
			steps = append(steps, step{span{total.from.AddDate(1, 0, 0), total.to.AddDate(1, 0, 0)}, total.kwh})
		}
	}
	return steps
}

type quality struct{ code, colour string }

// qualities are those of a month that has a measure, the best first.
var qualities = []quality{
	{"réel", "c0"}, {"proraté", "c2"}, {"estimé", "c1"}, {"douteux", "doubt"}, {"incomplet", "c5"},
}

func (b *builder) monthly(months, earlier []meterMonth) {
	totals := totalsByMonth(months)
	var bars []bar
	var kwh float64
	for _, q := range qualities {
		name := b.word(qualityCodes, q.code)
		for _, total := range totals {
			if part, isThere := total.byQuality[q.code]; isThere {
				tip := b.say("%s, %s: %s kWh", b.month(total.from), name, b.number(part, 0))
				bars, kwh = append(bars, bar{step{total.span, part}, series{q.colour, name}, tip}), kwh+part
			}
		}
	}
	if len(bars) == 0 {
		return
	}
	yearBefore := aYearLater(earlier)

	title := b.say("Monthly consumption")
	wholeMonths := span{startOfMonth(b.from), startOfMonth(b.lastDay()).AddDate(0, 1, 0)}
	c := b.newChart(title, "kWh", wholeMonths, append(stack(bars), highest(yearBefore)))
	c.stacked(bars, 0.6)
	c.staircase(series{"limit", b.say("the year before")}, yearBefore, false)
	for _, total := range totals {
		if total.missing > 0 {
			tip := b.say("%s, meters with no measure: %s", b.month(total.from), b.count(total.missing))
			c.flag(series{"bad", b.say("a meter has no measure")}, total.span, tip)
		}
	}
	note := b.say("All meters, by the quality of their month.")
	if len(yearBefore) > 0 {
		note += " " + b.say("The year before may not have the same meters.")
	}
	b.show(section{ID: "consumption", Title: title, Note: note, Chart: c})
	b.figure(b.say("Used since %s", b.day(b.from)), b.energy(kwh), false)
}

// daysSQL selects a meter's energy by day and class. A customer's is on the billed grid, and what was counted on the
// day of an event, before its reading, is shown on the last day of the period that bills it.
func (b *builder) daysSQL() string {
	if !b.isCustomers() {
		return "select jour, classe_temporelle, energie_wh, qualite from consommations_jour where retenue and " + b.meter
	}
	return fmt.Sprintf(`
		select least(jour, jour_fin - 1) as jour, classe_temporelle, energie_wh, qualite
		from (from consommations_jour where %s)
		join (select jour_debut as periode_debut, jour_fin, grille_facturee as grille from periodes where %[1]s)
			using (periode_debut, grille)`, b.contract)
}

func (b *builder) daily(ctx context.Context) error {
	type classDay struct {
		span
		class, quality string
		kwh            *float64
	}
	days, err := selectRows(ctx, b, func(d *classDay) []any { return []any{&d.from, &d.to, &d.class, &d.quality, &d.kwh} }, `
		select
			jour::timestamptz, (jour + 1)::timestamptz, coalesce(classe_temporelle, ''),
			coalesce(max(as_quality(qualite))::varchar, 'manquant'), sum(energie_wh)::double / 1000
		from (select day::date as jour from range(`+b.dates()+`, interval 1 day) as days(day))
		left join (`+b.daysSQL()+`) using (jour)
		group by jour, classe_temporelle
		order by classe_temporelle, jour`)
	if err != nil {
		return err
	}
	decimals := 3
	if b.isCustomers() {
		decimals = 1
	}
	var bars []bar
	var holes []span
	var kwh float64
	colours := map[string]string{}
	for _, d := range days {
		if d.kwh == nil {
			holes = append(holes, d.span)
			continue
		}
		if colours[d.class] == "" {
			colours[d.class] = colour(len(colours))
		}
		class := b.word(classCodes, d.class)
		tip := b.say("%s, %s: %s kWh", b.day(d.from), class, b.number(*d.kwh, decimals)) + ", " + b.word(qualityCodes, d.quality)
		bars, kwh = append(bars, bar{step{d.span, *d.kwh}, series{colours[d.class], class}, tip}), kwh+*d.kwh
	}
	if len(bars) == 0 {
		return nil
	}

	title := b.say("Daily consumption")
	c := b.newChart(title, "kWh", b.span, stack(bars))
	c.stacked(bars, 0.8)
	for _, hole := range holes {
		c.column(series{"hole", b.say("no measure")}, hole, 1, c.low, c.high, b.say("%s: no measure", b.day(hole.from)))
	}
	note := b.say("By time class. Where readings are more than a day apart, each day has its share.")
	b.show(section{ID: "consumption", Title: title, Note: note, Chart: c})
	b.figure(b.say("Consumption"), b.number(kwh, 0)+" kWh", false)
	if len(holes) > 0 {
		b.figure(b.say("Days with no measure"), b.count(len(holes)), true)
	}
	return nil
}
