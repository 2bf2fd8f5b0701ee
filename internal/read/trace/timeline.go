package trace

import (
	"context"
	"database/sql"
	_ "embed"
	"time"

	"flux/internal/store"
)

//go:embed timeline.sql
var timelineSQL string

// Event is a line of a meter's history, with the document that says so.
type Event struct {
	Date       *time.Time `json:"date"`
	Table      string     `json:"table"`
	Source     string     `json:"source"`
	Summary    string     `json:"summary"`
	Count      int        `json:"count"` // the lines that this one stands for, itself being the last
	DocumentID string     `json:"document_id"`
	FileName   string     `json:"file_name"`
	Archive    string     `json:"archive"`
	LandedAt   *time.Time `json:"landed_at"`
}

// Timeline returns a meter's history in [from, to); a zero time is no bound.
// With no bound at all, each daily series is folded into a line a month.
func Timeline(ctx context.Context, db *store.DB, pdl string, from, to time.Time) ([]Event, error) {
	if err := db.DefineFor(ctx, timelineSQL); err != nil {
		return nil, err
	}
	fold := from.IsZero() && to.IsZero()
	if to.IsZero() {
		to = time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	events, err := store.Select(ctx, db, func(e *Event) []any {
		return []any{&e.Date, &e.Table, &e.Source, &e.Summary, &e.Count, &e.DocumentID, &e.FileName, &e.Archive, &e.LandedAt}
	}, store.OverLedger(timelineSQL), sql.Named("pdl", pdl), sql.Named("first", from), sql.Named("last", to), sql.Named("fold", fold))
	for _, e := range events {
		inParis(e.Date, e.LandedAt)
	}
	return events, err
}
