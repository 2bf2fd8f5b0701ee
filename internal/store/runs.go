package store

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// Run is one `flux run`.
type Run struct {
	StartedAt time.Time `json:"started_at"`
	Seconds   float64   `json:"seconds"`
	Trigger   string    `json:"trigger"`
	ExitCode  int       `json:"exit_code"`
	Archives  int       `json:"archives"`
	Documents int       `json:"documents"`
	Rejected  int       `json:"rejected"`
	Message   string    `json:"message"` // the first failure
}

// RecordRun adds a finished run to the ledger, even one that was interrupted.
func (db *DB) RecordRun(ctx context.Context, r Run) error {
	finished := r.StartedAt.Add(time.Duration(r.Seconds * float64(time.Second)))
	_, err := db.ExecContext(context.WithoutCancel(ctx), "insert into flux_private.runs values (?, ?, ?, ?, ?, ?, ?, nullif(?, ''))",
		r.StartedAt, finished, r.Trigger, r.ExitCode, r.Archives, r.Documents, r.Rejected, strings.ToValidUTF8(r.Message, "?"))
	if err != nil {
		return fmt.Errorf("%s: recording the run: %w", db.Path, err)
	}
	return nil
}

// LatestRuns returns the last five, newest first.
func LatestRuns(ctx context.Context, q Querier) ([]Run, error) {
	return Select(ctx, q, func(r *Run) []any {
		return []any{&r.StartedAt, &r.Seconds, &r.Trigger, &r.ExitCode, &r.Archives, &r.Documents, &r.Rejected, &r.Message}
	}, `select started_at, (epoch_ms(finished_at) - epoch_ms(started_at)) / 1000, trigger, exit_code, archives, documents, rejected, coalesce(message, '')
		from flux_private.runs order by started_at desc limit 5`)
}
