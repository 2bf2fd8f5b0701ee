package report

import (
	"context"
	"time"
)

const eventsShown = 100

// supplied counts the portfolio's meters.
func (b *builder) supplied(ctx context.Context) error {
	// A range join on dates is twenty times quicker than one that adds days to instants.
	days, err := selectRows(ctx, b, stepFields, `
		with spans as materialized (
			select pdl, coalesce(paris_day(debut), '-infinity') as since, coalesce(paris_day(fin), 'infinity') as until
			from contrats
		),
		counts as (
			select jour, count(distinct pdl) as meters
			from (select day::date as jour from range(`+b.dates()+`, interval 1 day) as days(day))
			left join spans on since <= jour and jour < until
			group by jour
		)
		select jour::timestamptz, (jour + 1)::timestamptz, meters from counts order by jour`)
	if err != nil || highest(days) == 0 {
		return err
	}
	title := b.say("Meters supplied")
	c := b.newChart(title, "", b.span, []float64{highest(days), 5}) // no fraction of a meter on the axis
	c.staircase(series{Class: "c0"}, days, true)
	b.show(section{ID: "meters", Title: title, Note: b.say("Meters under contract at the end of each day."), Chart: c})
	last := days[len(days)-1]
	b.figure(b.say("Meters on %s", b.day(last.from)), b.number(last.value, 0), false)
	return nil
}

func (b *builder) events(ctx context.Context) error {
	type event struct {
		at                                              time.Time
		codes, unit, tariff, serial, contract, document string
		power                                           *float64
	}
	events, err := selectRows(ctx, b, func(e *event) []any {
		return []any{&e.at, &e.codes, &e.power, &e.unit, &e.tariff, &e.serial, &e.contract, &e.document}
	}, `
		with events as (
			select debut as instant, true as opens, evenement_debut as codes, _document_id as document, *
			from contrats
			where `+b.contract+` and debut is not null
			union all
			select fin, false, motif_sortie, null, *
			from contrats
			where `+b.contract+` and fin is not null and motif_sortie is not null
		)
		select
			instant, coalesce(codes, ''), puissance_souscrite_kva::double,
			`+subscribedUnit+`, coalesce(formule_tarifaire_acheminement, ''),
			coalesce(num_compteur, ''), coalesce(contrat, ''), coalesce(left(document, 12), '')
		from events
		order by instant desc, opens desc, source
		limit ?`, eventsShown+1)
	if err != nil {
		return err
	}
	l := list{Columns: []column{
		label("Date"), prose(b.say("Event")), label("Code"), numeric(b.say("Subscribed power")), prose(b.say("Network tariff")),
		label(b.say("Meter number")), label(b.say("Contract")), label("Document"),
	}}
	for _, e := range events[:min(len(events), eventsShown)] {
		var what, power string
		if e.codes != "" {
			what = b.eventWords(e.codes)
		}
		if e.power != nil {
			power = b.exact(*e.power) + " " + e.unit
		}
		if b.isCustomers() {
			e.codes, e.tariff, e.contract, e.document = "", b.word(tariffCodes, e.tariff), "", ""
		}
		l.add(false, b.day(e.at), what, e.codes, power, e.tariff, e.serial, e.contract, e.document)
	}
	if len(events) > eventsShown {
		l.More = b.say("Older events are left out.")
	}
	b.show(section{ID: "contract", Title: b.say("History of the contract"), Note: b.say("The newest first."), List: l})
	return nil
}
