package report

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"flux/internal/read/tables"
	"flux/internal/store"
)

const (
	curveDays   = 14
	eventsShown = 100
)

type meter struct {
	builder
	pdl string
}

func stepFields(s *step) []any { return []any{&s.from, &s.to, &s.value} }

// period covers the meter's own data, which may have ended long ago.
func (m *meter) period(ctx context.Context) error {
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

func (m *meter) curve(ctx context.Context) error {
	s := m.section("curve", "Load curve", fmt.Sprintf("Mean active power over each step, for the last %d days of curve.", curveDays),
		"No load curve. Curves come from R63, R50, R4x and HDM.")
	type point struct {
		step
		produced bool
	}
	// Sources overlap: each day takes the corrected curve if it has one, else the fullest.
	points, err := store.Select(ctx, m.db, func(p *point) []any { return append(stepFields(&p.step), &p.produced) }, `
		with points as (
			select *, debut::date as day from courbes
			where pdl = $1 and grandeur_physique = 'PA' and valeur is not null
			qualify day > max(day) over () - $2::integer
		),
		chosen as (
			select day, grandeur_metier, source, etape_metier from points
			group by day, grandeur_metier, source, etape_metier
			qualify row_number() over (partition by day, grandeur_metier
				order by etape_metier is distinct from 'BEST', sum(epoch(fin) - epoch(debut)) desc, source, etape_metier) = 1
		)
		select debut, fin, valeur::double / 1000, p.grandeur_metier is not distinct from 'PROD'
		from points p
		join chosen c on (p.day, p.grandeur_metier, p.source, p.etape_metier) is not distinct from (c.day, c.grandeur_metier, c.source, c.etape_metier)
		order by debut`, m.pdl, curveDays)
	if err != nil || len(points) == 0 {
		return err
	}
	curves := map[bool][]step{}
	for _, p := range points {
		curves[p.produced] = append(curves[p.produced], p.step)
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

func (m *meter) peaks(ctx context.Context) error {
	s := m.section("peaks", "Peaks against subscribed power", "The highest power drawn each day.",
		"No daily peak in this period. Peaks come from R151, R66 and HDM.")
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
		order by jour`, m.pdl, m.from, m.to)
	if err != nil {
		return err
	}
	limits, err := store.Select(ctx, m.db, stepFields, `
		select greatest(debut, $2) as since, least(fin, $3) as until, puissance_souscrite_kva
		from contrats
		where pdl = $1 and puissance_souscrite_kva is not null and since < until
		order by since, source`, m.pdl, m.from, m.to)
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
			from contrats where pdl = $1 and debut is not null
			union all
			select fin, false, concat_ws(' · ', motif_sortie, 'supply ends'), * replace (null as _document_id)
			from contrats where pdl = $1 and fin is not null and motif_sortie is not null
		)
		select strftime(date, '%-d %b %Y'), event, coalesce(printf('%g', puissance_souscrite_kva), ''), coalesce(formule_tarifaire_acheminement, ''),
			coalesce(num_compteur, ''), coalesce(ref_situation_contractuelle, ''), coalesce(left(_document_id, 12), ''), false
		from events
		order by date desc, opens desc, source
		limit $2`, m.pdl, eventsShown+1)
	if len(s.List.Rows) > eventsShown {
		s.List.Rows, s.List.More = s.List.Rows[:eventsShown], "For the older events: flux trace "+m.pdl
	}
	return err
}
