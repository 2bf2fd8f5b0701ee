package audit

import (
	"context"
	"fmt"
	"time"

	"flux/internal/output"
	"flux/internal/store"
)

// Anomalies counts the rows of one type in the anomalies table.
type Anomalies struct {
	Type   string `json:"type"`
	Rows   int64  `json:"rows"`
	Meters int64  `json:"meters"`
}

func (a *auditor) anomalies(ctx context.Context) error {
	type row struct {
		Anomalies
		example, id, first string
		latest             *time.Time
	}
	rows, err := store.Select(ctx, a.q, func(r *row) []any { return []any{&r.Type, &r.Rows, &r.Meters, &r.example, &r.latest, &r.id, &r.first} },
		query("anomalies", [2]string{"anomaly_items", query("anomaly_items")}), a.Since)
	for _, r := range rows {
		detail := fmt.Sprintf("%s: %s", r.Type, r.example)
		if r.Rows > 1 {
			rows := output.Count(r.Rows, "row")
			if r.Meters > 0 {
				rows += " on " + output.Count(r.Meters, "meter")
			}
			detail = fmt.Sprintf("%s: %s; the latest is %s", r.Type, rows, r.example)
		}
		a.add(Finding{ID: r.id, subject: r.first, Type: "anomalies", NeedsPerson: true, Detail: detail, Date: r.latest, Anomalies: &r.Anomalies,
			Next: "`flux query anomalies` lists them; `flux trace PDL` shows a meter's history"})
	}
	return err
}
