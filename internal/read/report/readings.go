package report

import (
	"context"
	"math"
	"slices"
	"time"
)

// reading is one end of a period. It has no index if the period takes its share of a longer measure.
type reading struct {
	kwh    *float64
	at     *time.Time
	nature string
}

// billedClass is a class's energy over some days, with the readings at their ends.
type billedClass struct {
	span
	class, quality   string
	opening, closing reading
	kwh              float64
	suppliedKWh      *float64
}

func (c billedClass) hasDecimals() bool {
	figures := []float64{c.kwh, orZero(c.suppliedKWh), orZero(c.opening.kwh), orZero(c.closing.kwh)}
	return slices.ContainsFunc(figures, func(kwh float64) bool { return kwh != math.Trunc(kwh) })
}

func billedClassFields(c *billedClass) []any {
	return []any{
		&c.from, &c.to, &c.class, &c.quality, &c.kwh, &c.suppliedKWh,
		&c.opening.kwh, &c.opening.at, &c.opening.nature, &c.closing.kwh, &c.closing.at, &c.closing.nature,
	}
}

// readings has what a bill prints.
func (b *builder) readings(ctx context.Context) error {
	classes, err := selectRows(ctx, b, billedClassFields, b.ownPeriods()+`
		select
			jour_debut, jour_fin, coalesce(classe_temporelle, ''), qualite,
			energie_kwh::double, energie_fournie_kwh::double,
			in_kwh(index_debut_wh)::double, date_releve_debut, coalesce(nature_debut, 'estimé'),
			in_kwh(index_fin_wh)::double, date_releve_fin, coalesce(nature_fin, 'estimé')
		from month_classes(own_periods, own_classes, null)
		order by jour_debut, classe_temporelle`)
	note := b.say("In kWh, for each whole billing period.")
	if isShared(classes) {
		note += " " + b.say("What is not supplied comes from the collective self-consumption.")
	}
	b.show(section{ID: "indexes", Title: b.say("Meter readings"), Note: note, List: b.readingList(classes)})
	return err
}

// sharedReadings has those behind the periods that have none of their own, as when a meter is read in mid-month.
// One that reaches outside the contract is left out, since it counts another holder's energy too.
func (b *builder) sharedReadings(ctx context.Context) error {
	classes, err := selectRows(ctx, b, billedClassFields, b.ownPeriods()+`,
		unread_ends as (
			select grille, unnest([
				if(index_debut_wh is null, jour_debut, null), if(index_fin_wh is null, jour_fin, null)
			]) as jour
			from month_classes(own_periods, own_classes, null)
		)
		select
			jour_debut, jour_fin, coalesce(classe, ''), qualite::varchar, in_kwh(energie_wh)::double as kwh, kwh,
			in_kwh(index_debut_wh)::double, debut, coalesce(nature_debut::varchar, 'estimé'),
			in_kwh(index_fin_wh)::double, fin, coalesce(nature_fin::varchar, 'estimé')
		from int_measures as measures
		semi join unread_ends on unread_ends.grille = measures.grille::varchar and jour > jour_debut and jour < jour_fin
		where `+b.meter+` and index_fin_wh is not null and energie_wh is not null
			and jour_fin - jour_debut = (
				select sum(common_days(own.jour_debut, own.jour_fin, measures.jour_debut, measures.jour_fin))
				from periodes as own
				where `+b.contract+`
			)
		order by debut, classe`)
	note := b.say("In kWh. A billing period that lacks an index has its share of the energy between these readings.")
	b.show(section{ID: "shared", Title: b.say("Readings within the periods"), Note: note, List: b.readingList(classes)})
	return err
}

func isShared(classes []billedClass) bool {
	return slices.ContainsFunc(classes, func(c billedClass) bool { return c.suppliedKWh == nil || *c.suppliedKWh != c.kwh })
}

func (b *builder) readingList(classes []billedClass) list {
	decimals := 0
	if slices.ContainsFunc(classes, billedClass.hasDecimals) {
		decimals = 3
	}
	showsSupplied := isShared(classes)
	endName := b.say("To (excluded)")
	if b.isCustomers() {
		endName = b.say("To")
	}
	l := list{Columns: []column{
		label(b.say("From")), label(endName), prose(b.say("Time class")),
		numeric(b.say("Opening index")), label(b.say("Read on")), numeric(b.say("Closing index")), label(b.say("Read on")),
		numeric(b.say("Consumed")), numeric(b.say("Supplied")), label(b.say("Quality")),
	}}
	for _, c := range classes {
		end, supplied := c.to, ""
		if b.isCustomers() {
			end = c.lastDay()
		}
		if showsSupplied {
			supplied = b.optional(c.suppliedKWh, decimals)
		}
		l.add(false, b.day(c.from), b.day(end), b.word(classCodes, c.class),
			b.optional(c.opening.kwh, decimals), b.readOn(c.opening), b.optional(c.closing.kwh, decimals), b.readOn(c.closing),
			b.number(c.kwh, decimals), supplied, b.word(qualityCodes, c.quality))
	}
	return l
}

// readOn dates a reading, and says how it was obtained unless it is the meter's own.
func (b *builder) readOn(r reading) string {
	if r.at == nil || r.nature == "réel" {
		return b.optionalDay(r.at)
	}
	return b.day(*r.at) + ", " + b.word(natureCodes, r.nature)
}
