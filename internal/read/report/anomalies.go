package report

import (
	"context"
	"strings"
	"time"
)

const anomaliesPerType = 5

// anomalies lists the newest of each type. Only the days asked for bound them, as an old one still needs a person.
func (b *builder) anomalies(ctx context.Context) error {
	conditions := b.meter
	if !b.asked.From.IsZero() {
		conditions += " and (jour is null or jour >= " + sqlDate(b.asked.From) + ")"
	}
	if !b.asked.To.IsZero() {
		conditions += " and (jour is null or jour < " + sqlDate(b.asked.To) + ")"
	}
	type finding struct {
		kind, pdl, detail string
		day               *time.Time
		rank, ofItsKind   int
	}
	found, err := selectRows(ctx, b, func(f *finding) []any { return []any{&f.kind, &f.day, &f.pdl, &f.detail, &f.rank, &f.ofItsKind} }, `
		select
			type, jour, coalesce(pdl, ''), coalesce(left(detail, 500), ''),
			row_number() over (partition by type order by jour desc, pdl, detail) as rank,
			count(*) over (partition by type)
		from anomalies
		where `+conditions+`
		qualify rank <= ?
		order by type, rank`, anomaliesPerType)
	if err != nil {
		return err
	}

	l := list{Columns: []column{label("Type"), label("Date"), label("PDL"), prose(b.say("Detail"))}}
	total := 0
	var more []string
	for _, f := range found {
		l.add(false, f.kind, b.optionalDay(f.day), f.pdl, f.detail)
		if f.rank > 1 {
			continue
		}
		if total += f.ofItsKind; f.ofItsKind > anomaliesPerType {
			more = append(more, b.count(f.ofItsKind-anomaliesPerType)+" "+f.kind)
		}
	}
	if len(more) > 0 {
		l.More = b.say("Not shown: %s. For all: %s.", strings.Join(more, ", "), "flux query anomalies")
	}
	b.show(section{ID: "anomalies", Title: "Anomalies", Note: b.say("What needs a person, the newest of each type first."), List: l})
	b.figure("Anomalies", b.count(total), total > 0)
	return nil
}
