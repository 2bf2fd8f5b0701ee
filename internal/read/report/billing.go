package report

import (
	"context"
	"slices"
	"time"

	"flux/internal/month"
)

// charge is a sum of euros over the periods that have them. It is nil if none has.
type charge struct {
	euros     *float64
	isPartial bool
}

// billedMonth adds up a month's periods.
type billedMonth struct {
	first                        time.Time
	periods, ready, unpriced     int
	fixed, variable, cta, excise charge
}

func (b *builder) billedMonths(ctx context.Context) ([]billedMonth, error) {
	return selectRows(ctx, b, func(m *billedMonth) []any {
		return []any{
			&m.first, &m.periods, &m.ready, &m.unpriced,
			&m.fixed.euros, &m.fixed.isPartial, &m.variable.euros, &m.variable.isPartial,
			&m.cta.euros, &m.cta.isPartial, &m.excise.euros, &m.excise.isPartial,
		}
	}, `
		select
			mois, count(*), count(*) - count(motif),
			count(*) - count(turpe_fixe_eur + turpe_variable_eur + cta_eur + accise_eur),
			sum(turpe_fixe_eur)::double, count(turpe_fixe_eur) < count(*),
			sum(turpe_variable_eur)::double, count(turpe_variable_eur) < count(*),
			sum(cta_eur)::double, count(cta_eur) < count(*),
			sum(accise_eur)::double, count(accise_eur) < count(*)
		from periodes
		where `+span{startOfMonth(b.from), b.to}.has("mois")+`
		group by mois
		order by mois desc`)
}

// billing is about the last month that the page covers to its end, and has the euros of the others.
func (b *builder) billing(ctx context.Context) error {
	months, err := b.billedMonths(ctx)
	if err != nil || len(months) == 0 {
		return err
	}
	hasEnded := func(m billedMonth) bool { return monthNumber(m.first) < monthNumber(b.to) }
	months = months[max(0, slices.IndexFunc(months, hasEnded)):]
	last := months[0]
	name := b.shortMonth(last.first)

	b.figure(b.say("Periods ready, %s", name), b.say("%s of %s", b.count(last.ready), b.count(last.periods)), last.ready < last.periods)
	network := charge{isPartial: last.fixed.isPartial || last.variable.isPartial}
	if last.fixed.euros != nil || last.variable.euros != nil {
		network.euros = new(orZero(last.fixed.euros) + orZero(last.variable.euros))
	}
	b.chargeFigure(b.say("Network, %s", name), network)
	b.chargeFigure(b.say("CTA, %s", name), last.cta)
	b.chargeFigure(b.say("Excise, %s", name), last.excise)

	request := month.Request{First: last.first}
	due, _, err := request.SumDue(ctx, b.db)
	if err != nil {
		return err
	}
	if due.Contracts > 0 {
		b.figure(b.say("Contracts changed since closing"), b.count(due.Contracts), true)
	}
	if err := b.openPoints(ctx, request); err != nil {
		return err
	}
	b.charges(months)
	return nil
}

func (b *builder) chargeFigure(name string, c charge) {
	switch {
	case c.euros == nil:
		b.figure(name, b.say("not known"), true)
	case c.isPartial:
		b.figure(b.say("%s, in part", name), b.euros(*c.euros), true)
	default:
		b.figure(name, b.euros(*c.euros), false)
	}
}

func (b *builder) charges(months []billedMonth) {
	l := list{Columns: []column{
		label(b.say("Month")), numeric(b.say("Periods ready")), numeric(b.say("Network, fixed")), numeric(b.say("Network, variable")),
		numeric("CTA"), numeric(b.say("Excise")), numeric(b.say("Periods not fully priced")),
	}}
	for _, m := range months {
		var unpriced string
		if m.unpriced > 0 {
			unpriced = b.count(m.unpriced)
		}
		l.add(m.unpriced > 0, b.month(m.first), b.say("%s of %s", b.count(m.ready), b.count(m.periods)), b.optional(m.fixed.euros, 2),
			b.optional(m.variable.euros, 2), b.optional(m.cta.euros, 2), b.optional(m.excise.euros, 2), unpriced)
	}
	note := b.say("In euros before VAT, as the periods stand today, ready or not. An amount that is not known is left out.")
	b.show(section{ID: "charges", Title: b.say("Network and taxes"), Note: note, List: l})
}

func (b *builder) openPoints(ctx context.Context, request month.Request) error {
	type point struct {
		span
		pdl, contract, motif, detail string
		all                          int
	}
	points, err := selectRows(ctx, b, func(p *point) []any {
		return []any{&p.pdl, &p.contract, &p.from, &p.to, &p.motif, &p.detail, &p.all}
	}, `
		select pdl, coalesce(contrat, ''), jour_debut, jour_fin, motif, detail, count(*) over ()
		from (`+request.OpenPoints()+`)
		order by pdl, jour_debut, motif
		limit ?`, listed)
	l := list{Columns: []column{
		label("PDL"), label(b.say("Contract")), label(b.say("From")), label(b.say("To (excluded)")), label("Motif"), prose(b.say("Detail")),
	}}
	for _, p := range points {
		l.add(false, p.pdl, p.contract, b.day(p.from), b.day(p.to), p.motif, p.detail)
		if p.all > listed {
			l.More = b.firstOf(listed, p.all, "flux month "+request.Name())
		}
	}
	b.show(section{ID: "month", Title: b.say("Not ready to bill in %s", b.month(request.First)), List: l})
	return err
}
