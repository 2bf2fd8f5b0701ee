package report

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"flux/internal/fault"
	"flux/internal/read/tables"
	"flux/internal/store"
)

func (b *builder) portfolioScope(ctx context.Context) error {
	b.Title = b.say("Portfolio")
	return b.coverData(ctx)
}

func (b *builder) meterScope(ctx context.Context) error {
	unknown, err := tables.UnknownMeters(ctx, b.db, []string{b.asked.PDL})
	if err != nil {
		return err
	}
	if len(unknown) > 0 {
		return tables.UnknownMeter(b.asked.PDL)
	}
	b.Title, b.meter = b.say("Meter %s", b.asked.PDL), "pdl = "+store.Literal(b.asked.PDL)
	b.contract = b.meter
	return b.coverData(ctx)
}

// dataDaysSQL gives the days that have measures and, after them, those of contracts and invoices.
const dataDaysSQL = `
	with known as (
		select 1 as rank, min(jour) as first, max(jour) as last from int_days where %[1]s and energie_wh is not null
		union all
		select 1, min(jour), max(jour) from int_half_hours where %[1]s
		union all
		select 1, min(jour), max(jour) from puissances_max, int_horizon
		where %[1]s and jour >= earliest_day() and jour < believed_until
		union all
		select 2, min(jour), max(jour)
		from (select unnest([paris_day(debut), paris_day(fin)]) as jour from contrats where %[1]s), int_horizon
		where jour < believed_until
		union all
		select 2, min(date_facture), max(date_facture) from lignes_facture where %[1]s
	)
	select min(first)::timestamptz, (max(last) + 1)::timestamptz
	from known
	where first is not null
	group by rank
	order by rank`

// coverData sets the days of a page by its data, whenever that was downloaded or landed.
func (b *builder) coverData(ctx context.Context) error {
	known, err := selectRows(ctx, b, spanFields, fmt.Sprintf(dataDaysSQL, b.meter))
	if err != nil {
		return err
	}
	if len(known) == 0 {
		b.span, b.Subtitle = b.asked.within(span{to: time.Unix(0, 0)}), b.say("No measure has landed yet")
		return nil
	}
	b.span = b.asked.within(known[0])
	b.Subtitle = b.say("From %s (included) to %s (excluded), in Paris time", b.longDay(b.from), b.longDay(b.to))
	return nil
}

// within returns the days asked for. By default they are those of the data, within its last thirteen calendar
// months. Today plays no part, so that the same database always gives the same page.
func (asked Scope) within(data span) span {
	days := span{startOfDay(data.from), startOfDay(cmp.Or(asked.To, data.to))}
	if earliest := startOfMonth(days.lastDay()).AddDate(-1, 0, 0); days.from.Before(earliest) || days.isEmpty() {
		days.from = earliest
	}
	if days.from = cmp.Or(asked.From, days.from); days.isEmpty() {
		days.to = days.from.AddDate(0, 0, 1)
	}
	return days
}

// stay is the time of a contract on a meter.
type stay struct {
	span
	pdl, reference string
}

func (b *builder) findStay(ctx context.Context) (stay, error) {
	stays, err := selectRows(ctx, b, func(s *stay) []any { return []any{&s.pdl, &s.reference, &s.from, &s.to} }, `
		select
			pdl, coalesce(max(ref_situation_contractuelle), ''),
			min(jour_debut)::timestamptz, max(jour_fin)::timestamptz
		from periodes
		where contrat = $1 and $2 in ('', pdl)
		group by pdl`, b.asked.Contract, b.asked.PDL)
	switch {
	case err != nil:
		return stay{}, err
	case len(stays) == 0:
		return stay{}, fault.Usage.Errorf("no period has the contract %s", b.asked.Contract).
			Hint("`flux month` and the table contrats give their references")
	case len(stays) > 1:
		return stay{}, fault.Usage.Errorf("the contract %s is on %d meters", b.asked.Contract, len(stays)).Hint("add --pdl")
	}
	return stays[0], nil
}

// contractScope covers no day before or after the contract, whatever is asked.
func (b *builder) contractScope(ctx context.Context) error {
	s, err := b.findStay(ctx)
	if err != nil {
		return err
	}
	asked := b.asked
	endsBefore := !asked.To.IsZero() && !asked.To.After(s.from)
	if endsBefore || !asked.From.Before(s.to) {
		return fault.Usage.Errorf("the contract %s has none of these days", asked.Contract).
			Hint("it runs from %s up to %s", startOfDay(s.from).Format(time.DateOnly), startOfDay(s.to).Format(time.DateOnly))
	}
	if asked.To.After(s.to) {
		asked.To = s.to
	}
	if !asked.From.IsZero() && asked.From.Before(s.from) {
		asked.From = startOfDay(s.from)
	}
	b.meter = "pdl = " + store.Literal(s.pdl)
	b.contract = b.meter + " and contrat = " + store.Literal(asked.Contract)

	// An open contract has periods to the end of the month, but its page stops at the last measure.
	err = b.db.QueryRowContext(ctx, `
		select least(?::timestamptz, (max(jour) + 1)::timestamptz)
		from (`+b.daysSQL()+`)
		where exists (from contrats where `+b.contract+` and fin is null)`, s.to).Scan(&s.to)
	if err != nil {
		return err
	}
	b.span = asked.within(s.span)

	b.Title = b.say("Your electricity consumption")
	b.Subtitle = b.say("From %s to %s inclusive", b.longDay(b.from), b.longDay(b.lastDay())) + " · " + b.say("Delivery point %s", s.pdl)
	if s.reference != "" { // a large site has only a key of ours
		b.Subtitle += " · " + b.say("Contract %s", s.reference)
	}
	return nil
}

// held is the condition that a measure, which has a `jour` and starts at this instant, is the reader's to see.
// A customer sees nothing of the day on which they left, nor of the hours before they came. An event at 00:01 counts
// from midnight.
func (b *builder) held(instant string) string {
	if !b.isCustomers() {
		return b.meter
	}
	return fmt.Sprintf(`%s
		and exists (from periodes where %s and jour >= jour_debut and jour < jour_fin)
		and exists (
			from (select debut - interval 1 minute as since, fin as until from contrats where %[2]s)
			where (%[3]s < since or %[3]s >= until) is not true
		)`, b.meter, b.contract, instant)
}
