// Package unattended is what a pipeline needs when nobody is looking: a record
// of each run, one way of telling failures, and a loop that starts runs.
package unattended

import (
	"context"
	"fmt"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander"
)

// What starts a run.
const (
	ByCommand  = "command"
	ByStart    = "start"
	BySchedule = "schedule"
	ByDrop     = "drop"
)

// Run is the outcome of one run, in the one form that is logged, printed and posted.
type Run struct {
	StartedAt  time.Time `json:"started_at"`
	FinishedAt time.Time `json:"finished_at"`
	Trigger    string    `json:"trigger"`
	Job        string    `json:"job,omitempty"`
	DB         string    `json:"db"`
	ExitCode   int       `json:"exit_code"`
	Archives   int       `json:"archives"`
	Documents  int       `json:"documents"`
	Rejected   int       `json:"rejected"`
	Text       string    `json:"text"` // the field that chat services display
	Failures   []Failure `json:"failures"`
}

// Failure is one thing that went wrong.
type Failure struct {
	ExitCode int    `json:"exit_code"`
	Message  string `json:"message"`
	Hint     string `json:"hint"`
}

// Finish notes that the run has ended, and with what errors.
func (r *Run) Finish(err error) {
	r.FinishedAt, r.ExitCode, r.Failures = time.Now().In(r.StartedAt.Location()), fault.ExitCode(err), []Failure{}
	for _, one := range fault.Split(err) {
		r.Failures = append(r.Failures, Failure{fault.ExitCode(one), strings.TrimSpace(one.Error()), fault.HintOf(one)})
	}
	r.Text = fmt.Sprintf("flux run landed %d document(s)", r.Documents)
	if err != nil {
		r.Text = fmt.Sprintf("flux run ended with exit code %d: %s", r.ExitCode, r.gravest())
	}
}

// gravest is the first of the gravest failures, on one line.
func (r *Run) gravest() string {
	for _, failure := range r.Failures {
		if failure.ExitCode == r.ExitCode {
			return strings.Join(strings.Fields(failure.Message), " ")
		}
	}
	return ""
}

// Count notes what has landed.
func (r *Run) Count(landed lander.Report) {
	r.Rejected = len(landed.Rejected)
	for _, count := range landed.Flux {
		r.Archives += count.Archives
		r.Documents += count.Documents
	}
}

// Record adds a finished run to the ledger.
func (r *Run) Record(ctx context.Context, db *store.DB) error { return db.RecordRun(ctx, r.stored()) }

// RecordBeside is Record for a run that could not write to its database.
func (r *Run) RecordBeside() error { return store.RecordRunBeside(r.DB, r.stored()) }

func (r *Run) stored() store.Run {
	return store.Run{StartedAt: r.StartedAt, Seconds: r.FinishedAt.Sub(r.StartedAt).Seconds(), Trigger: r.Trigger,
		ExitCode: r.ExitCode, Archives: r.Archives, Documents: r.Documents, Rejected: r.Rejected, Message: fault.Public(r.gravest())}
}
