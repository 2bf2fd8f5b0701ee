package report

import (
	"context"
	"fmt"
	"time"

	"flux/internal/month"
	"flux/internal/output"
)

// readiness is that of the last month that the page covers to its end.
func (b *builder) readiness(ctx context.Context) error {
	first := startOfMonth(b.to).AddDate(0, -1, 0)
	if !startOfMonth(b.to).After(b.from) {
		first = startOfMonth(b.from)
	}
	s := b.section("month", "Billing of "+monthName(first), "What is not ready to bill.", "No period. Periods come from C15 and C12.")
	request := month.Request{First: first}
	summary, err := request.Current().Summary(ctx, b.db)
	if err != nil || summary.Periods == 0 {
		return err
	}
	s.Empty = fmt.Sprintf("All %s are ready to bill.", output.Count(summary.Periods, "period"))
	s.List.Columns = []column{{Name: "PDL"}, {Name: "Contract"}, {Name: "From"}, {Name: "To (excluded)"}, {Name: "Why"}}
	if err := b.db.DefineFor(ctx, request.OpenPoints()); err != nil {
		return err
	}
	err = b.selectRows(ctx, &s.List, `select pdl, coalesce(contrat, ''), strftime(jour_debut, '%-d %b'), strftime(jour_fin, '%-d %b'),
		motif || ': ' || detail, false `+request.OpenPoints()+" limit ?", listed+1)
	if len(s.List.Rows) > listed {
		s.List.Rows, s.List.More = s.List.Rows[:listed], "For all: flux month "+first.Format("2006-01")
	}
	b.figure(fmt.Sprintf("%d of %d", summary.Periods-summary.NotReady, summary.Periods), "Periods ready, "+first.Format("Jan 2006"), summary.NotReady > 0)
	if err != nil {
		return err
	}
	b.figure(summary.Fixed+" + "+summary.Variable+" €", "Network, fixed and variable", false)
	b.figure(summary.CTA+" + "+summary.Excise+" €", "CTA and excise", false)
	due, _, err := request.SumDue(ctx, b.db)
	if due.Contracts > 0 {
		b.figure(number(float64(due.Contracts), 0), "Changed since closing", true)
	}
	return err
}

func (b *builder) invoices(ctx context.Context) error {
	s := b.section("invoices", "Invoices", "Before VAT. The last two columns are what Enedis may have billed too much: its total less its lines, "+
		"and its network lines less what the tariff, the contracts and the readings give.", "No invoice. Invoices come from F15 and F12.")
	const invoices = `
		from factures
		left join (
			select num_facture, sum(ecart_ht) as network, bool_or(statut = 'écart') as differs from controles_facture
			where statut <> 'non vérifié' group by all
		) using (num_facture)
		where date_facture >= $1::date and date_facture < $2::date or date_facture is null`
	s.List.Columns = []column{{Name: "Invoice"}, {Name: "Date"}, {"Declared €", true}, {"Total less lines €", true}, {"Network €", true}}
	from, to := b.from.Format(time.DateOnly), b.to.Format(time.DateOnly)
	err := b.selectRows(ctx, &s.List, `
		select coalesce(num_facture, ''), coalesce(strftime(date_facture, '%-d %b %Y'), ''), coalesce(montant_ht_declare::varchar, ''),
			coalesce(ecart::varchar, statut), coalesce(network::varchar, 'not checked'), statut <> 'conforme' or differs is true as alert`+invoices+`
		order by alert desc, date_facture desc, num_facture, source
		limit $3`, from, to, listed)
	if err != nil {
		return err
	}
	var all int
	var euros float64
	err = b.db.QueryRowContext(ctx, "select count(*), coalesce(sum(coalesce(ecart, 0) + coalesce(network, 0)), 0)::double"+invoices, from, to).Scan(&all, &euros)
	if err != nil || all == 0 {
		return err
	}
	if all > listed {
		s.List.More = fmt.Sprintf("Those that differ, then the newest. For all %d: flux query factures.", all)
	}
	b.figure(number(euros, 2)+" €", "Invoice differences", s.List.Rows[0].Alert)
	return b.networkLines(ctx, from, to)
}

func (b *builder) networkLines(ctx context.Context, from, to string) error {
	s := b.section("network", "Network lines that differ", "The largest first. For all: flux query controles_facture.", "None of those that can be checked.")
	s.List.Columns = []column{{Name: "Invoice"}, {Name: "PDL"}, {Name: "Code"}, {Name: "Check"}, {"Expected", true}, {"Billed", true}, {"€", true}, {Name: "Detail"}}
	return b.selectRows(ctx, &s.List, `
		select coalesce(num_facture, ''), coalesce(pdl, ''), coalesce(id_ev, ''), controle, coalesce(printf('%g', attendu::double), ''),
			coalesce(printf('%g', facture::double), ''), coalesce(ecart_ht::varchar, ''), detail, false
		from controles_facture
		where statut = 'écart' and date_facture >= ?::date and date_facture < ?::date
		order by abs(ecart_ht) desc, num_facture, ligne_id, controle
		limit ?`, from, to, listed)
}

// indexes has what a bill prints, on the supplier's grid where there is one.
func (m *meter) indexes(ctx context.Context) error {
	s := m.section("indexes", "Indexes", "By period and time class, in kWh. A period that no reading opens or closes has its share of a longer one. "+
		"In a collective self-consumption, only part of the energy is supplied.",
		"No period with a reading. Periods come from C15 and C12.")
	s.List.Columns = []column{{Name: "From"}, {Name: "To (excluded)"}, {Name: "Class"}, {"Opening index", true}, {"Closing index", true}, {"Energy", true}, {"Supplied", true}, {Name: "Quality"}}
	return m.selectRows(ctx, &s.List, `
		select strftime(jour_debut, '%-d %b %Y'), strftime(jour_fin, '%-d %b %Y'), coalesce(classe_temporelle, 'all hours'),
			coalesce(format('{:,.3f}', index_debut_wh::double / 1000), ''), coalesce(format('{:,.3f}', index_fin_wh::double / 1000), ''),
			format('{:,.3f}', energie_wh::double / 1000), coalesce(format('{:,.3f}', energie_fournie_wh::double / 1000), ''),
			qualite, qualite in ('douteux', 'incomplet')
		from periodes_par_classe
		semi join (select pdl, jour_debut, grille_facturee as grille from periodes) using (pdl, jour_debut, grille)
		where `+m.contract+` and jour_fin > ?::timestamptz and jour_debut < ?::timestamptz
		order by jour_debut desc, classe_temporelle`, m.from, m.to)
}
