package report

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"flux/internal/store"
)

const anomaliesPerType = 5

// anomalies lists the newest of each type.
func (b *builder) anomalies(ctx context.Context) error {
	s := b.section("anomalies", "Anomalies", "What needs a person, the newest of each type first.", "No anomaly.")
	type finding struct {
		kind, day, pdl, detail string
		rank, ofItsKind        int
	}
	found, err := store.Select(ctx, b.db, func(f *finding) []any { return []any{&f.kind, &f.day, &f.pdl, &f.detail, &f.rank, &f.ofItsKind} }, `
		select type, coalesce(strftime(jour, '%-d %b %Y'), ''), coalesce(pdl, ''), coalesce(left(detail, 500), ''),
			row_number() over (partition by type order by jour desc, pdl, detail) as rank, count(*) over (partition by type)
		from anomalies
		where `+b.meter+` and (jour < $2::date or jour >= $3::date) is not true
		qualify rank <= $1
		order by type, rank`, anomaliesPerType, b.asked.From.Format(time.DateOnly), cmp.Or(b.asked.To, time.Now().AddDate(100, 0, 0)).Format(time.DateOnly))

	s.List.Columns = []column{{Name: "Type"}, {Name: "Day"}, {Name: "PDL"}, {Name: "Detail"}}
	total := 0
	var more []string
	for _, f := range found {
		s.List.Rows = append(s.List.Rows, row{Cells: []string{f.kind, f.day, f.pdl, f.detail}})
		if f.rank > 1 {
			continue
		}
		if total += f.ofItsKind; f.ofItsKind > anomaliesPerType {
			more = append(more, number(float64(f.ofItsKind-anomaliesPerType), 0)+" "+f.kind)
		}
	}
	if len(more) > 0 {
		s.List.More = fmt.Sprintf("Not shown: %s. For all: flux query anomalies.", strings.Join(more, ", "))
	}
	b.figure(number(float64(total), 0), "Anomalies", total > 0)
	return err
}
