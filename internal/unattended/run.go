// Package unattended is what a pipeline needs when nobody is looking: a record
// of each run, one way of telling failures, and a loop that starts runs.
package unattended

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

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

const webhookTimeout = 10 * time.Second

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
		r.Text = fmt.Sprintf("flux run ended with exit code %d: %s", r.ExitCode, r.message())
	}
}

// message is the first of the gravest failures, on one line.
func (r *Run) message() string {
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
func (r *Run) Record(ctx context.Context, db *store.DB) error {
	return db.RecordRun(ctx, store.Run{StartedAt: r.StartedAt, Seconds: r.FinishedAt.Sub(r.StartedAt).Seconds(), Trigger: r.Trigger,
		ExitCode: r.ExitCode, Archives: r.Archives, Documents: r.Documents, Rejected: r.Rejected, Message: fault.Local(r.message())})
}

// Tell is where every finished run goes. It writes the run to log as a line of
// JSON and, if the run failed and there is a webhook, posts the same line.
func (r *Run) Tell(ctx context.Context, log io.Writer, webhook string) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return err
	}
	_, _ = log.Write(line.Bytes()) // a closed log must not silence the webhook
	if r.ExitCode == 0 || webhook == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), webhookTimeout)
	defer cancel()
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, post(ctx, webhook, line.Bytes()) }, backoff.WithMaxTries(3))
	if withURL := (*url.Error)(nil); errors.As(err, &withURL) {
		err = withURL.Err // a webhook's path is its secret
	}
	if err != nil {
		return fmt.Errorf("the webhook was not told of this failure: %w", err)
	}
	return nil
}

func post(ctx context.Context, address string, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return backoff.Permanent(err)
	}
	request.Header.Set("Content-Type", "application/json")
	// Following a redirect would turn the POST into a GET, and report success.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	_ = response.Body.Close() // only the status matters
	switch refused := fmt.Errorf("it answered %s", response.Status); {
	case response.StatusCode >= http.StatusInternalServerError:
		return refused
	case response.StatusCode >= http.StatusMultipleChoices:
		return backoff.Permanent(refused)
	}
	return nil
}
