package report

import (
	"cmp"
	"context"
	"time"
)

// invoiced is the condition that an invoice is the page's. By default that includes those that follow the last measure.
func (b *builder) invoiced() string {
	if b.asked.To.IsZero() {
		return "(date_facture is null or date_facture >= " + sqlDate(b.from) + ")"
	}
	return "(date_facture is null or " + b.has("date_facture") + ")"
}

func (b *builder) invoices(ctx context.Context) error {
	type invoice struct {
		number, status                string
		day                           *time.Time
		declared, difference, network *float64
		differs                       bool
	}
	invoices, err := selectRows(ctx, b, func(i *invoice) []any {
		return []any{&i.number, &i.day, &i.status, &i.declared, &i.difference, &i.network, &i.differs}
	}, `
		with checks as (
			select num_facture, sum(ecart_ht) as network, bool_or(statut = 'écart') as network_differs
			from controles_facture
			where statut <> 'non vérifié'
			group by num_facture
		)
		select
			coalesce(num_facture, ''), date_facture, statut, montant_ht_declare::double, ecart::double, network::double,
			statut <> 'conforme' or network_differs is true as differs
		from factures
		left join checks using (num_facture)
		where `+b.invoiced()+`
		order by differs desc, date_facture desc, num_facture, source`)
	if err != nil || len(invoices) == 0 {
		return err
	}
	l := list{Columns: []column{
		label(b.say("Invoice")), label("Date"), numeric(b.say("Declared")), numeric(b.say("Total less lines")), numeric(b.say("Network")),
	}}
	var euros float64
	for n, i := range invoices {
		if euros += orZero(i.difference) + orZero(i.network); n < listed {
			l.add(i.differs, i.number, b.optionalDay(i.day), b.optional(i.declared, 2),
				cmp.Or(b.optional(i.difference, 2), i.status), cmp.Or(b.optional(i.network, 2), b.say("not checked")))
		}
	}
	if len(invoices) > listed {
		l.More = b.firstOf(listed, len(invoices), "flux query factures")
	}
	note := b.say("In euros before VAT, those that differ first. The last two columns are what Enedis may have billed too much: its total less its lines, and its network lines less what is due.")
	b.show(section{ID: "invoices", Title: b.say("Enedis's invoices"), Note: note, List: l})
	b.figure(b.say("Invoice differences"), b.euros(euros), invoices[0].differs)
	return b.networkLines(ctx)
}

func (b *builder) networkLines(ctx context.Context) error {
	type check struct {
		invoice, pdl, code, name, detail string
		expected, billed, euros          *float64
	}
	checks, err := selectRows(ctx, b, func(c *check) []any {
		return []any{&c.invoice, &c.pdl, &c.code, &c.name, &c.expected, &c.billed, &c.euros, &c.detail}
	}, `
		select
			coalesce(num_facture, ''), coalesce(pdl, ''), coalesce(id_ev, ''), controle, attendu::double,
			facture::double, ecart_ht::double, coalesce(detail, '')
		from controles_facture
		where statut = 'écart' and `+b.invoiced()+`
		order by abs(ecart_ht) desc, num_facture, ligne_id, controle
		limit ?`, listed)
	l := list{Columns: []column{
		label(b.say("Invoice")), label("PDL"), label("Code"), label(b.say("Check")),
		numeric(b.say("Expected")), numeric(b.say("Billed")), numeric("€"), prose(b.say("Detail")),
	}}
	for _, c := range checks {
		l.add(false, c.invoice, c.pdl, c.code, c.name, b.optionalExact(c.expected), b.optionalExact(c.billed), b.optional(c.euros, 2), c.detail)
	}
	note := b.say("The largest first. For all: %s.", "flux query controles_facture")
	b.show(section{ID: "network", Title: b.say("Network lines that differ"), Note: note, List: l})
	return err
}
