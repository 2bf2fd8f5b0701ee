package report

import (
	"context"
	"fmt"
	"time"

	"flux/internal/output"
	"flux/internal/store"
)

func (b *builder) supplied(ctx context.Context) error {
	s := b.section("meters", "Meters supplied", "Meters under contract at the end of each day.",
		"No contract in this period. Contracts come from C15 and C12.")
	days, err := store.Select(ctx, b.db, stepFields, `
		select day, day + interval 1 day as night, count(distinct pdl)
		from range($1::timestamptz, $2::timestamptz, interval 1 day) as days(day)
		left join contrats
			on coalesce(debut, '-infinity') < day + interval 1 day and coalesce(fin, 'infinity') >= day + interval 1 day
		group by day
		order by day`, b.from, b.to)
	if err != nil || peak(days) == 0 {
		return err
	}
	s.Chart = newChart(s.Title, "meters", b.from, b.to, []float64{peak(days), 5}) // no fraction of a meter on the axis
	s.Chart.staircase(series{Class: "c0"}, days, true)
	last := days[len(days)-1]
	b.figure(number(last.value, 0), "Meters on "+day(last.from), false)
	return nil
}

func peak(steps []step) (highest float64) {
	for _, s := range steps {
		highest = max(highest, s.value)
	}
	return highest
}

func (b *builder) invoices(ctx context.Context) error {
	s := b.section("invoices", "Invoices", "What Enedis's invoices declare before VAT, beside the sum of their lines, by month of issue.",
		"No invoice. Invoices come from F15 and F12.")
	type month struct {
		start           time.Time
		declared, lines float64
		differing       int
	}
	months, err := store.Select(ctx, b.db, func(m *month) []any { return []any{&m.start, &m.declared, &m.lines, &m.differing} }, `
		select date_trunc('month', date_facture)::timestamptz as month,
			coalesce(sum(montant_ht_declare), 0)::double, coalesce(sum(montant_ht_lignes), 0)::double,
			count(*) filter (statut <> 'conforme')
		from factures
		where date_facture >= ?::timestamptz and date_facture < ?::timestamptz
		group by month
		order by month`, startOfMonth(b.from), b.to)
	if err != nil {
		return err
	}
	if len(months) > 0 {
		var values []float64
		for _, m := range months {
			values = append(values, m.declared, m.lines)
		}
		s.Chart = newChart(s.Title, "€", startOfMonth(b.from), startOfMonth(b.to.AddDate(0, 0, -1)).AddDate(0, 1, 0), values)
	}
	for _, m := range months {
		lines, end := series{"c1", "sum of lines"}, m.start.In(output.Paris()).AddDate(0, 1, 0)
		if m.differing > 0 {
			lines = series{"bad", "sum of lines, where an invoice does not add up"}
		}
		tip := fmt.Sprintf("%s: %s € declared, %s € in lines", monthName(m.start), number(m.declared, 2), number(m.lines, 2))
		s.Chart.bar(series{"c0", "declared"}, m.start, end, [2]float64{0.2, 0.49}, 0, m.declared, tip)
		s.Chart.bar(lines, m.start, end, [2]float64{0.51, 0.8}, 0, m.lines, tip)
	}

	s.List.Columns = []column{{Name: "Invoice"}, {Name: "Date"}, {"Declared €", true}, {"Lines €", true}, {"Difference €", true}, {Name: "Status"}}
	err = b.selectRows(ctx, &s.List, `
		select coalesce(num_facture, ''), coalesce(strftime(date_facture, '%-d %b %Y'), ''), coalesce(montant_ht_declare::varchar, ''),
			coalesce(montant_ht_lignes::varchar, ''), coalesce(ecart::varchar, ''), statut, statut <> 'conforme' as alert
		from factures
		order by alert desc, date_facture desc, num_facture, source
		limit ?`, listed)
	if err != nil {
		return err
	}
	var all, differing int
	if err := b.db.QueryRowContext(ctx, "select count(*), count(*) filter (statut <> 'conforme') from factures").Scan(&all, &differing); err != nil || all == 0 {
		return err
	}
	if all > listed {
		s.List.More = fmt.Sprintf("Those that do not add up, then the newest. For all %d: flux query factures.", all)
	}
	b.figure(fmt.Sprintf("%d of %d", differing, all), "Invoices not adding up", differing > 0)
	return nil
}

func monthName(t time.Time) string { return t.In(output.Paris()).Format("January 2006") }
