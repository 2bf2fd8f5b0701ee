// Package audit reads a database and says what it holds, and what needs a person.
package audit

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
)

// Options is what an audit needs besides the database.
type Options struct {
	Catalog *catalog.Catalog
	Models  map[string]string // the SQL of every model, by name
	Now     time.Time
	AsOf    time.Time // what silence is measured up to; zero to let the ledger decide
	Since   time.Time // findings dated earlier are left out
}

// Report is the outcome of an audit.
type Report struct {
	AsOf     *time.Time `json:"as_of"`       // nil if no archive has a date
	Basis    string     `json:"as_of_basis"` // now, newest_archive or given
	Findings []Finding  `json:"findings"`
}

// Finding is one thing to know. Those of a type are next to each other.
type Finding struct {
	Type        string     `json:"type"`
	NeedsPerson bool       `json:"needs_person"` // else it is a note
	Flux        string     `json:"flux,omitempty"`
	Detail      string     `json:"detail"`
	Next        string     `json:"next,omitempty"`
	Date        *time.Time `json:"date,omitempty"`
	Gap         *Gap       `json:"gap,omitempty"`
	Anomalies   *Anomalies `json:"anomalies,omitempty"`
}

// Title names the finding's type, for people.
func (f Finding) Title() string {
	return map[string]string{
		"gap":          "Missing archives",
		"rejected":     "Rejected archives",
		"incomplete":   "Incomplete deliveries",
		"same_name":    "Same name, different content",
		"quiet":        "Flux gone quiet",
		"behind":       "Tables behind",
		"anomalies":    "Anomalies",
		"check":        "Failed checks",
		"new_element":  "New elements",
		"no_row":       "Documents that no model reads",
		"unknown_name": "Names of no known form",
		"unknown_file": "Files of no known flux",
	}[f.Type]
}

// Err returns an error of class Finding if anything needs a person.
func (r Report) Err() error {
	count := 0
	for _, f := range r.Findings {
		if f.NeedsPerson {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	message := fmt.Sprintf("%d findings need a person", count)
	if count == 1 {
		message = "1 finding needs a person"
	}
	return fault.Finding.Errorf("%s", message).Hint("--since DAY leaves out older findings that you have dealt with")
}

type auditor struct {
	Options
	q      store.Querier
	report Report
}

// Audit looks for everything that is missing, doubtful or new. It changes nothing.
func Audit(ctx context.Context, q store.Querier, opts Options) (Report, error) {
	a := &auditor{Options: opts, q: q, report: Report{Findings: []Finding{}}}
	var named []string // a dataset's files may well share a name
	for _, entry := range opts.Catalog.Entries() {
		if entry.Pattern == "" {
			named = append(named, entry.Family)
		}
	}
	const problem, note = true, false
	for _, step := range []func(context.Context) error{
		a.gaps,
		a.listing("rejected", problem, query("rejects")),
		a.listing("incomplete", problem, onLedger("parts", a.Models)),
		a.listing("incomplete", problem, query("invoice_headers")),
		a.ifBuilt("flux_eco2mix", a.listing("incomplete", note, query("eco2mix_days"))),
		a.listing("same_name", problem, query("same_names"), named),
		a.silences,
		a.behind,
		a.ifBuilt("anomalies", a.anomalies),
		a.checks,
		a.newElements,
		a.unread,
		a.listing("unknown_name", note, onLedger("unknown_names", a.Models)),
		a.listing("unknown_file", note, query("unknown_files")),
	} {
		if err := step(ctx); err != nil {
			return a.report, err
		}
	}
	return a.report, nil
}

func (a *auditor) add(f Finding) {
	if f.Date = inParis(f.Date); f.Date == nil || !f.Date.Before(a.Since) {
		a.report.Findings = append(a.report.Findings, f)
	}
}

// listing returns a step that reports each row of a query: flux, detail, next step and date.
func (a *auditor) listing(kind string, needsPerson bool, text string, args ...any) func(context.Context) error {
	type row struct {
		flux, next sql.NullString
		detail     string
		date       *time.Time
	}
	return func(ctx context.Context) error {
		rows, err := store.Select(ctx, a.q, func(r *row) []any { return []any{&r.flux, &r.detail, &r.next, &r.date} }, text, args...)
		for _, r := range rows {
			a.add(Finding{Type: kind, NeedsPerson: needsPerson, Flux: r.flux.String, Detail: r.detail, Next: r.next.String, Date: r.date})
		}
		return err
	}
}

// ifBuilt runs a step only once a model's table exists.
func (a *auditor) ifBuilt(model string, step func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		var built bool
		if err := a.q.QueryRowContext(ctx, store.OverLedger("select count(*) > 0 from models where name = ?"), model).Scan(&built); err != nil || !built {
			return err
		}
		return step(ctx)
	}
}

// behind reports stale tables, since what they would show has not been audited.
func (a *auditor) behind(ctx context.Context) error {
	status, err := ReadStatus(ctx, a.q, slices.Collect(maps.Keys(a.Models)))
	if lag := status.Lag(); lag != "" {
		a.add(Finding{Type: "behind", NeedsPerson: true, Detail: lag, Next: "run `flux linearize`, then audit again"})
	}
	return err
}

func (a *auditor) checks(ctx context.Context) error {
	failed, err := store.FailedChecks(ctx, a.q)
	for _, check := range failed {
		if _, exists := a.Models[check.Model]; exists || check.Blocking {
			a.add(Finding{Type: "check", NeedsPerson: check.Blocking, Detail: check.Text})
		}
	}
	return err
}

func day(t *time.Time) string {
	if t == nil {
		return "an unknown date"
	}
	return t.In(catalog.Paris()).Format(time.DateOnly)
}
