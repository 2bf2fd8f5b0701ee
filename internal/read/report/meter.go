package report

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"flux/internal/fault"
	"flux/internal/read/tables"
	"flux/internal/store"
)

const (
	eventsShown = 100
)

type meter struct {
	builder
	pdl      string
	contract string // a condition on pdl and contrat
}

func (m *meter) choose(pdl string) {
	m.pdl, m.Title, m.meter = pdl, "Meter "+pdl, "pdl = "+store.Literal(pdl)
	m.contract = m.meter
}

// contractPeriod covers no day of another occupant, whatever is asked.
func (m *meter) contractPeriod(ctx context.Context) error {
	type span struct {
		pdl                string
		first, end, starts time.Time
	}
	spans, err := store.Select(ctx, m.db, func(s *span) []any { return []any{&s.pdl, &s.first, &s.end, &s.starts} }, `
		select pdl, min(jour_debut)::timestamptz as first, max(jour_fin)::timestamptz,
			greatest(first, (select min(debut) - interval 1 minute from contrats where pdl = periodes.pdl and contrat = $1))
		from periodes where contrat = $1 and $2 in ('', pdl) group by pdl`, m.asked.Contract, m.asked.PDL)
	switch {
	case err != nil:
		return err
	case len(spans) == 0:
		return fault.Usage.Errorf("no period has the contract %s", m.asked.Contract).Hint("`flux month` and the table contrats give their references")
	case len(spans) > 1:
		return fault.Usage.Errorf("the contract %s is on %d meters", m.asked.Contract, len(spans)).Hint("add --pdl")
	}
	s := spans[0]
	if !m.asked.From.Before(s.end) || !m.asked.To.IsZero() && !m.asked.To.After(s.first) {
		return fault.Usage.Errorf("the contract %s has none of these days", m.asked.Contract).Hint("it runs from %s to %s", day(s.first), day(s.end))
	}
	if m.asked.To.After(s.end) {
		m.asked.To = time.Time{}
	}
	if m.asked.From.Before(s.first) && !m.asked.From.IsZero() {
		m.asked.From = startOfDay(s.first)
	}
	m.choose(s.pdl)
	m.cover(s.first, s.end.Add(-time.Second))
	m.Title, m.contract = "Contract "+m.asked.Contract+", meter "+s.pdl, m.meter+" and contrat = "+store.Literal(m.asked.Contract)
	if s.starts.After(m.since) {
		m.since = s.starts
	}
	return nil
}

func stepFields(s *step) []any { return []any{&s.from, &s.to, &s.value} }

// period covers the meter's own data, which may have ended long ago.
func (m *meter) period(ctx context.Context) error {
	m.choose(m.asked.PDL)
	var first, last *time.Time
	err := m.db.QueryRowContext(ctx, `
		with known as (
			select min(date_releve) as first, max(date_releve) as last, true as measure from mesures_index where pdl = $1
			union all select min(debut), max(fin), true from energies where pdl = $1
			union all select min(debut), max(fin), true from courbes where pdl = $1
			union all select min(jour), max(jour) + 1, true from puissances_max where pdl = $1
			union all select min(coalesce(debut, fin)), max(coalesce(fin, debut)), false from contrats where pdl = $1
			union all select min(date_facture), max(date_facture), false from lignes_facture where pdl = $1
		)
		select min(first), greatest(min(first), max(last) - interval 1 second)
		from known where first is not null
		group by measure order by measure desc limit 1`, m.pdl).Scan(&first, &last)
	if errors.Is(err, sql.ErrNoRows) {
		return tables.UnknownMeter(m.pdl)
	}
	if err == nil {
		m.cover(*first, *last)
	}
	return err
}

func (m *meter) peaks(ctx context.Context) error {
	s := m.section("peaks", "Peaks against subscribed power", "The highest power drawn each day.",
		"No daily peak in this period. Peaks come from R151, R66, HDM, the portal and Data Connect.")
	type dailyPeak struct {
		step
		unit string
	}
	peaks, err := store.Select(ctx, m.db, func(p *dailyPeak) []any { return append(stepFields(&p.step), &p.unit) }, `
		select jour::timestamptz, (jour + 1)::timestamptz, max(valeur)::double / 1000, 'k' || arg_max(coalesce(unite, 'VA'), (valeur, unite))
		from puissances_max
		where pdl = ? and grandeur_physique = 'PMA' and grandeur_metier is distinct from 'PROD' and valeur is not null
			and jour >= ?::timestamptz and jour < ?::timestamptz
		group by jour
		order by jour`, m.pdl, m.since, m.to)
	if err != nil {
		return err
	}
	limits, err := store.Select(ctx, m.db, stepFields, `
		select greatest(debut, $1) as since, least(fin, $2) as until, puissance_souscrite_kva
		from contrats
		where `+m.contract+` and puissance_souscrite_kva is not null and since < until
		order by since, source`, m.from, m.to)
	if err != nil {
		return err
	}
	if len(limits) > 0 {
		m.figure(fmt.Sprintf("%g kVA", limits[len(limits)-1].value), "Last subscribed power", false)
	}
	if len(peaks) == 0 {
		return nil
	}

	highest := slices.MaxFunc(peaks, func(a, b dailyPeak) int { return cmp.Compare(a.value, b.value) })
	s.Chart = newChart(s.Title, "kVA", m.from, m.to, []float64{highest.value, peak(limits)})
	daysOver := 0
	for _, p := range peaks {
		// A day of change is judged by the higher of its two powers.
		allowed := peak(slices.DeleteFunc(slices.Clone(limits), func(l step) bool { return !l.from.Before(p.to) || !l.to.After(p.from) }))
		style := series{"c1", "daily peak"}
		if allowed > 0 && p.value > allowed {
			style = series{"bad", "above the subscribed power"}
			daysOver++
		}
		s.Chart.bar(style, p.from, p.to, [2]float64{0.1, 0.9}, 0, p.value, fmt.Sprintf("%s: %s %s", day(p.from), number(p.value, 3), p.unit))
	}
	if len(limits) > 0 {
		s.Chart.staircase(series{"limit", "subscribed power"}, limits, false)
	}
	m.figure(number(highest.value, 1)+" "+highest.unit, "Highest peak, "+day(highest.from), daysOver > 0)
	return nil
}

func (m *meter) events(ctx context.Context) error {
	s := m.section("contract", "Contract events", "Each event that opened, changed or ended a contract, the newest first.",
		"No contract event. Events come from C15 and C12.")
	s.List.Columns = []column{{Name: "Date"}, {Name: "Event"}, {"Power kVA", true}, {Name: "Tariff"}, {Name: "Meter"}, {Name: "Contract"}, {Name: "Document"}}
	err := m.selectRows(ctx, &s.List, `
		with events as (
			select debut as date, true as opens, concat_ws(' · ', evenement_debut, if(motif_entree is null, null, 'supply starts')) as event, *
			from contrats where `+m.contract+` and debut is not null
			union all
			select fin, false, concat_ws(' · ', motif_sortie, 'supply ends'), * replace (null as _document_id)
			from contrats where `+m.contract+` and fin is not null and motif_sortie is not null
		)
		select strftime(date, '%-d %b %Y'), event, coalesce(printf('%g', puissance_souscrite_kva), ''), coalesce(formule_tarifaire_acheminement, ''),
			coalesce(num_compteur, ''), coalesce(ref_situation_contractuelle, ''), coalesce(left(_document_id, 12), ''), false
		from events
		order by date desc, opens desc, source
		limit $1`, eventsShown+1)
	if len(s.List.Rows) > eventsShown {
		s.List.Rows, s.List.More = s.List.Rows[:eventsShown], "For the older events: flux trace "+m.pdl
	}
	return err
}
