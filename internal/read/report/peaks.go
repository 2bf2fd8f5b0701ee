package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// isConsumedPeak keeps the rows of puissances_max that are a whole meter's, for what it draws.
const isConsumedPeak = "grandeur_physique = 'PMA' and grandeur_metier is distinct from 'PROD' and valeur is not null"

// subscribedUnit is that of puissance_souscrite_kva, which is in kW at high voltage.
const subscribedUnit = "if(formule_tarifaire_acheminement like 'HT%', 'kW', 'kVA')"

// peakUnit is that of the highest peak of a group.
const peakUnit = "'k' || arg_max(coalesce(unite, 'VA'), (valeur, unite))"

// power is a day's peak, or a subscription, in kVA or kW. One that is not known has no unit.
type power struct {
	step
	unit string
}

func powerFields(p *power) []any { return append(stepFields(&p.step), &p.unit) }

// greatest returns the highest of the powers that overlap a time, if there is any.
func greatest(powers []power, when span) (power, bool) {
	powers = slices.DeleteFunc(slices.Clone(powers), func(p power) bool { return !p.overlaps(when) })
	if len(powers) == 0 {
		return power{}, false
	}
	return slices.MaxFunc(powers, func(a, b power) int { return cmp.Compare(a.value, b.value) }), true
}

func (b *builder) dailyPeaks(ctx context.Context) ([]power, error) {
	return selectRows(ctx, b, powerFields, `
		select jour::timestamptz, (jour + 1)::timestamptz, max(valeur)::double / 1000, `+peakUnit+`
		from puissances_max
		where `+b.held("midnight(jour)")+` and `+isConsumedPeak+` and `+b.has("jour")+`
		group by jour
		order by jour`)
}

// subscriptions come from the contracts or else from C68, which may describe another holder and so is no customer's.
func (b *builder) subscriptions(ctx context.Context) ([]power, error) {
	const query = `
		select
			greatest(%s, $1) as since, least(%s, $2) as until, puissance_souscrite_kva::double, %s
		from %s
		where %s and puissance_souscrite_kva is not null
		order by since, source`
	powers, err := selectRows(ctx, b, powerFields, fmt.Sprintf(query, "debut", "fin", subscribedUnit, "contrats", b.contract), b.from, b.to)
	powers = slices.DeleteFunc(powers, func(p power) bool { return p.isEmpty() })
	if err != nil || len(powers) > 0 || b.isCustomers() {
		return powers, err
	}
	return selectRows(ctx, b, powerFields, fmt.Sprintf(query, "date_debut::timestamptz", "null", subscribedUnit, "flux_c68", b.meter), b.from, b.to)
}

// monthsAndPeaks has two sections that both show peaks against the subscribed power.
func (b *builder) monthsAndPeaks(ctx context.Context) error {
	peaks, err := b.dailyPeaks(ctx)
	if err != nil {
		return err
	}
	subscribed, err := b.subscriptions(ctx)
	if err != nil {
		return err
	}
	if len(subscribed) > 0 {
		last := subscribed[len(subscribed)-1]
		b.figure(b.say("Subscribed power"), b.subscriptionText(last), false)
	}
	subscribed = slices.DeleteFunc(subscribed, func(p power) bool { return p.isEmpty() }) // a C68 of later terms
	if err := b.months(ctx, peaks, subscribed); err != nil {
		return err
	}
	b.peaks(peaks, subscribed)
	return nil
}

// exceeds judges a day of change by the higher of its two subscriptions.
func exceeds(peak power, subscribed []power) bool {
	allowed, isKnown := greatest(subscribed, peak.span)
	return isKnown && peak.value > allowed.value
}

func (b *builder) peakText(peak power) string {
	if peak.unit == "" {
		return ""
	}
	return b.number(peak.value, 2) + " " + peak.unit
}

func (b *builder) subscriptionText(subscribed power) string {
	if subscribed.unit == "" {
		return ""
	}
	return b.exact(subscribed.value) + " " + subscribed.unit
}

func (b *builder) peaks(peaks, subscribed []power) {
	top, isKnown := greatest(peaks, b.span)
	if !isKnown {
		return
	}
	var limits []step
	for _, s := range subscribed {
		limits = append(limits, s.step)
	}
	title := b.say("Daily peaks")
	c := b.newChart(title, top.unit, b.span, []float64{top.value, highest(limits)})
	for _, peak := range peaks {
		style := series{"c1", b.say("daily peak")}
		if exceeds(peak, subscribed) {
			style = series{"bad", b.say("above the subscribed power")}
		}
		c.column(style, peak.span, 0.8, 0, peak.value, b.say("%s: %s", b.day(peak.from), b.peakText(peak)))
	}
	c.staircase(series{"limit", b.say("subscribed power")}, limits, false)
	b.show(section{ID: "peaks", Title: title, Note: b.say("The highest power drawn each day."), Chart: c})
	b.figure(b.say("Highest peak, %s", b.day(top.from)), b.peakText(top), exceeds(top, subscribed))
}
