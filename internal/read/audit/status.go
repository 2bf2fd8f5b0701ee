package audit

import (
	"context"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/store"
)

// Status is what the ledger holds. Reading it touches no document and no typed table.
type Status struct {
	Flux       []Flux      `json:"flux"`
	Unknown    int64       `json:"unknown_files"`
	Linearized bool        `json:"linearized"` // false until tables are first built
	Runs       []store.Run `json:"runs"`
}

// Flux is the state of one flux. Its code is "?" for rejects whose name gives none.
type Flux struct {
	Code      string     `json:"flux"`
	Archives  int64      `json:"archives"`
	Documents int64      `json:"documents"`
	Rejected  int64      `json:"rejected"`
	Ignored   int64      `json:"ignored"`
	Newest    *time.Time `json:"newest_delivery"`
	Behind    []string   `json:"tables_behind"`
}

// Lag says which flux have documents that their tables lack, or is empty.
func (s Status) Lag() string {
	var late []string
	for _, flux := range s.Flux {
		if len(flux.Behind) > 0 || flux.Documents > 0 && !s.Linearized {
			late = append(late, flux.Code)
		}
	}
	if len(late) == 0 {
		return ""
	}
	return "some documents of " + strings.Join(late, ", ") + " are not in the tables yet"
}

// ReadStatus returns the state of each flux, and the latest runs. A user's table
// can be behind only if it is among the models, since its file may be gone.
func ReadStatus(ctx context.Context, q *store.DB, models []string) (Status, error) {
	type row struct {
		Flux
		behind string
	}
	status := Status{Flux: []Flux{}}
	rows, err := store.Select(ctx, q, func(r *row) []any {
		return []any{&r.Code, &r.Archives, &r.Documents, &r.Rejected, &r.Ignored, &r.Newest, &r.behind}
	}, query("flux"), strings.Join(models, " "))
	if err != nil {
		return status, err
	}
	for _, r := range rows {
		r.Newest, r.Behind = inParis(r.Newest), strings.Fields(r.behind)
		status.Flux = append(status.Flux, r.Flux)
	}
	if err := q.QueryRowContext(ctx, query("totals")).Scan(&status.Unknown, &status.Linearized); err != nil {
		return status, err
	}
	status.Runs, err = q.LatestRuns(ctx)
	for i := range status.Runs {
		status.Runs[i].StartedAt = status.Runs[i].StartedAt.In(catalog.Paris())
	}
	return status, err
}

func inParis(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.In(catalog.Paris()))
}

func (s Status) documents() (total int64) {
	for _, flux := range s.Flux {
		total += flux.Documents
	}
	return total
}
