package report

import (
	"context"
	"fmt"
	"slices"
)

// ownPeriods opens a query with the periods of the meter or contract, as the macros of `flux month` take them.
func (b *builder) ownPeriods() string {
	return fmt.Sprintf(`
		with own_periods as (from periodes where %s and jour_fin > %s and jour_debut < %s),
		own_classes as (from periodes_par_classe where %[1]s)`, b.contract, sqlDate(b.from), sqlDate(b.to))
}

// contractMonths adds up a customer's days, and gives each month the quality of its periods.
func (b *builder) contractMonths(ctx context.Context) ([]meterMonth, error) {
	return selectRows(ctx, b, meterMonthFields, b.ownPeriods()+fmt.Sprintf(`,
		energies as (select month_of(jour) as mois, sum(energie_wh) as total_wh from (%s) where %s group by mois)
		select
			pdl, greatest(min(jour_debut), %s), least(max(jour_fin), %s), coalesce(total_wh, 0)::double / 1000,
			if(total_wh is null, 'manquant', least(max(as_quality(qualite)), as_quality('incomplet'))::varchar)
		from month_periods(own_periods, own_classes, null)
		left join energies using (mois)
		group by pdl, mois, total_wh
		order by mois`, b.daysSQL(), b.has("jour"), sqlDate(b.from), sqlDate(b.to)))
}

// ownMonths returns those of the page and, unless they might be another holder's, those of the year before.
func (b *builder) ownMonths(ctx context.Context) (months []meterMonth, before year, err error) {
	if b.isCustomers() {
		months, err = b.contractMonths(ctx)
		return months, nil, err
	}
	if months, err = b.meterMonths(ctx, b.span); err != nil {
		return nil, nil, err
	}
	earlier, err := b.meterMonths(ctx, b.yearBefore())
	return months, yearsOf(earlier, b.yearBefore())[b.asked.PDL], err
}

// months lists a meter's energy and peak in each month.
func (b *builder) months(ctx context.Context, peaks, subscribed []power) error {
	months, before, err := b.ownMonths(ctx)
	isMeasured := slices.ContainsFunc(months, func(m meterMonth) bool { return !m.isMissing() })
	if err != nil || !isMeasured && len(peaks) == 0 {
		return err
	}
	l := list{Columns: []column{
		label(b.say("Month")), numeric(b.say("Consumption, kWh")), label(b.say("Quality")), numeric(b.say("Year before, kWh")),
		numeric(b.say("Peak")), label(b.say("Reached on")), numeric(b.say("Subscribed power")),
	}}
	for _, m := range months {
		days := span{startOfDay(m.from), startOfDay(m.to)}
		var kwh, kwhBefore, peakDay string
		if !m.isMissing() {
			kwh = b.number(m.kwh, 0)
		}
		if earlier, isThere := before[monthNumber(m.from)-12]; isThere && earlier.isWhole() {
			kwhBefore = b.number(earlier.kwh, 0)
		}
		limitDays := days
		peak, hasPeak := greatest(peaks, days)
		if hasPeak {
			peakDay, limitDays = b.day(peak.from), peak.span
		}
		limit, _ := greatest(subscribed, limitDays)
		l.add(false, b.partOfMonth(days), kwh, b.word(qualityCodes, m.quality), kwhBefore, b.peakText(peak), peakDay, b.subscriptionText(limit))
	}
	b.show(section{ID: "months", Title: b.say("Month by month"), List: l})
	return nil
}

func (b *builder) partOfMonth(days span) string {
	if days.from.Day() == 1 && days.to.Day() == 1 {
		return b.month(days.from)
	}
	return b.say("%s, days %s to %s", b.month(days.from), b.dayOfMonth(days.from), b.dayOfMonth(days.lastDay()))
}
