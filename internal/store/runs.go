package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"flux/internal/aside"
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
	_, err := db.ExecContext(context.WithoutCancel(ctx), `insert into flux_private.runs
		select $1, $2, $3, $4, $5, $6, $7, nullif($8, '') where not exists (from flux_private.runs where started_at = $1)`,
		r.StartedAt, finished, r.Trigger, r.ExitCode, r.Archives, r.Documents, r.Rejected, strings.ToValidUTF8(r.Message, "?"))
	if err != nil {
		return fmt.Errorf("%s: recording the run: %w", db.Path, err)
	}
	return nil
}

// A run that could not write to the database waits in a file beside it, for the next that can.
func waitingRunsPath(database string) string { return database + ".runs" }

// RecordRunBeside is RecordRun for a database that could not be opened. It does nothing if there is none.
func RecordRunBeside(database string, r Run) error {
	if info, err := os.Stat(database); err != nil || info.IsDir() {
		return nil //nolint:nilerr // a failure must not leave a file where there was nothing
	}
	file, err := os.OpenFile(waitingRunsPath(database), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	if rights, err := aside.RightsOf(database); err == nil {
		rights.GiveTo(file.Name())
	}
	return errors.Join(json.NewEncoder(file).Encode(r), file.Close())
}

func (db *DB) waitingRuns() (runs []Run, size int) {
	text, _ := os.ReadFile(waitingRunsPath(db.Path)) // there is seldom one
	for line := range bytes.Lines(text) {
		if r := (Run{}); json.Unmarshal(line, &r) == nil {
			runs = append(runs, r)
		}
	}
	return runs, len(text)
}

func (db *DB) takeInRuns(ctx context.Context) (err error) {
	var runs []Run
	runs, db.takenRuns = db.waitingRuns()
	for _, r := range runs {
		err = errors.Join(err, db.RecordRun(ctx, r))
	}
	return err
}

// forgetTakenRuns removes the file once its runs are saved, unless another has come meanwhile.
func (db *DB) forgetTakenRuns() error {
	if _, size := db.waitingRuns(); size == 0 || size != db.takenRuns {
		return nil
	}
	return os.Remove(waitingRunsPath(db.Path))
}

// LatestRuns returns the last five, newest first.
func (db *DB) LatestRuns(ctx context.Context) ([]Run, error) {
	runs, err := Select(ctx, db, func(r *Run) []any {
		return []any{&r.StartedAt, &r.Seconds, &r.Trigger, &r.ExitCode, &r.Archives, &r.Documents, &r.Rejected, &r.Message}
	}, `select started_at, (epoch_ms(finished_at) - epoch_ms(started_at)) / 1000, trigger, exit_code, archives, documents, rejected, coalesce(message, '')
		from flux_private.runs order by started_at desc limit 5`)
	waiting, _ := db.waitingRuns()
	runs = append(runs, waiting...)
	slices.SortFunc(runs, func(a, b Run) int { return b.StartedAt.Compare(a.StartedAt) })
	runs = slices.CompactFunc(runs, func(a, b Run) bool { return a.StartedAt.UnixMicro() == b.StartedAt.UnixMicro() })
	return runs[:min(len(runs), 5)], err
}
