package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// ranked is the most meters that the ranking lists.
const ranked = 200

// year is a meter's months, by their number.
type year map[int]meterMonth

// kwh is nil if no month has a measure.
func (y year) kwh() *float64 {
	var total *float64
	for _, number := range slices.Sorted(maps.Keys(y)) {
		if m := y[number]; !m.isMissing() {
			total = new(orZero(total) + m.kwh)
		}
	}
	return total
}

// quality is the worst of its months. It is incomplete if it lacks one of those of some days.
func (y year) quality(days span) string {
	if y.kwh() == nil {
		return "manquant"
	}
	if len(y) <= monthNumber(days.lastDay())-monthNumber(days.from) {
		return "incomplet"
	}
	worst := 0
	for _, m := range y {
		if m.isMissing() {
			return "incomplet"
		}
		worst = max(worst, slices.IndexFunc(qualities, func(q quality) bool { return q.code == m.quality }))
	}
	return qualities[worst].code
}

func orZero(x *float64) float64 {
	if x == nil {
		return 0
	}
	return *x
}

// yearsOf gathers by meter the months that lie in some days.
func yearsOf(months []meterMonth, days span) map[string]year {
	years := map[string]year{}
	for _, m := range months {
		if monthNumber(m.from) < monthNumber(days.from) {
			continue
		}
		if years[m.pdl] == nil {
			years[m.pdl] = year{}
		}
		years[m.pdl][monthNumber(m.from)] = m
	}
	return years
}

// comparison is over the months that both years measure whole, so that a hole never passes for a saving.
type comparison struct {
	now, before float64
	months      int
}

func (c *comparison) add(now, before year) {
	for _, number := range slices.Sorted(maps.Keys(now)) {
		if earlier, isThere := before[number-12]; isThere && earlier.isWhole() && now[number].isWhole() {
			c.now, c.before, c.months = c.now+now[number].kwh, c.before+earlier.kwh, c.months+1
		}
	}
}

func (b *builder) change(c comparison) string {
	if c.before <= 0 {
		return ""
	}
	share := c.now/c.before - 1
	if rounded(share, 3) > 0 {
		return "+" + b.percent(share)
	}
	return b.percent(share)
}

// site is what is known of a meter, other than its energy.
type site struct {
	pdl, town        string
	subscribed, peak power
	onlyInC68        bool
}

func (b *builder) sites(ctx context.Context, days span) (map[string]site, error) {
	rows, err := selectRows(ctx, b, func(s *site) []any {
		return []any{&s.pdl, &s.town, &s.onlyInC68, &s.subscribed.value, &s.subscribed.unit, &s.peak.value, &s.peak.unit}
	}, `
		with terms as (
			select pdl, 1 as rank, debut, puissance_souscrite_kva, formule_tarifaire_acheminement from contrats
			where debut is null or paris_day(debut) < `+sqlDate(days.to)+`
			union all
			select pdl, 2, null, puissance_souscrite_kva, formule_tarifaire_acheminement from flux_c68
		),
		powers as (
			select distinct on (pdl) pdl, puissance_souscrite_kva as power, `+subscribedUnit+` as power_unit
			from terms
			where power is not null
			order by pdl, rank, debut desc, power desc
		),
		peaks as (
			select pdl, max(valeur)::double / 1000 as peak, `+peakUnit+` as peak_unit
			from puissances_max
			where `+isConsumedPeak+` and `+days.has("jour")+`
			group by pdl
		)
		select
			pdl, coalesce(commune, ''), flux_c68.pdl is not null and flux_c68.pdl not in (select pdl from contrats),
			coalesce(power, 0)::double, coalesce(power_unit, ''), coalesce(peak, 0), coalesce(peak_unit, '')
		from powers
		full join flux_c68 using (pdl)
		full join peaks using (pdl)`)
	sites := map[string]site{}
	for _, s := range rows {
		sites[s.pdl] = s
	}
	return sites, err
}

// ranking lists the meters by their consumption over the page's last twelve calendar months.
func (b *builder) ranking(ctx context.Context, months, earlier []meterMonth) error {
	days := b.span
	if first := startOfMonth(b.lastDay()).AddDate(0, -11, 0); first.After(days.from) {
		days.from = first
	}
	sites, err := b.sites(ctx, days)
	if err != nil {
		return err
	}
	years, before := yearsOf(months, days), yearsOf(earlier, days.yearBefore())
	consumed := map[string]float64{}
	for _, s := range sites {
		if s.onlyInC68 { // its download may have been forgotten
			consumed[s.pdl] = 0
		}
	}
	var overall comparison
	var total float64
	for _, pdl := range slices.Sorted(maps.Keys(years)) {
		consumed[pdl] = orZero(years[pdl].kwh())
		total += consumed[pdl]
		overall.add(years[pdl], before[pdl])
	}
	meters := slices.SortedFunc(maps.Keys(consumed), func(a, b string) int {
		return cmp.Or(cmp.Compare(consumed[b], consumed[a]), cmp.Compare(a, b))
	})

	l := list{Columns: []column{
		numeric(b.say("Rank")), label("PDL"), prose(b.say("Town")), numeric("kWh"), numeric(b.say("Share")), label(b.say("Quality")),
		numeric(b.say("Year before, kWh")), numeric(b.say("Change")), numeric(b.say("Months compared")),
		numeric(b.say("Peak")), numeric(b.say("Subscribed power")),
	}}
	for i, pdl := range meters[:min(len(meters), ranked)] {
		var own comparison
		own.add(years[pdl], before[pdl])
		s, kwh := sites[pdl], years[pdl].kwh()
		var share, compared string
		kwhBefore := b.optional(before[pdl].kwh(), 0)
		if before[pdl].quality(days.yearBefore()) == "incomplet" {
			kwhBefore = b.say("%s, in part", kwhBefore)
		}
		if kwh != nil && total > 0 {
			share = b.percent(*kwh / total)
		}
		if own.months > 0 {
			compared = b.count(own.months)
		}
		l.add(false, b.count(i+1), pdl, s.town, b.optional(kwh, 0), share, b.word(qualityCodes, years[pdl].quality(days)),
			kwhBefore, b.change(own), compared, b.peakText(s.peak), b.subscriptionText(s.subscribed))
	}
	if len(meters) > ranked {
		l.More = b.firstOf(ranked, len(meters), "flux conso --by year")
	}
	var note string
	if total > 0 {
		note = b.say("From %s (included) to %s (excluded).", b.longDay(days.from), b.longDay(days.to))
	}
	if change := b.change(overall); change != "" {
		note += " " + b.say("The change is over the months that both years measure whole.")
		b.figure(b.say("On the year before, like for like"), change, false)
	}
	b.show(section{ID: "ranking", Title: b.say("Meters by consumption (%s)", b.count(len(meters))), Note: note, List: l})
	return nil
}
