// Package audit reads a database and says what it holds, and what needs a person.
package audit

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/dataset"
	"flux/internal/fault"
	"flux/internal/output"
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

	since time.Time
}

// Finding is one thing to know. Those of a type are next to each other.
type Finding struct {
	ID           string     `json:"id"`
	Type         string     `json:"type"`
	NeedsPerson  bool       `json:"needs_person"` // else it is a note
	Acknowledged bool       `json:"acknowledged,omitempty"`
	Flux         string     `json:"flux,omitempty"`
	Detail       string     `json:"detail"`
	Next         string     `json:"next,omitempty"`
	Date         *time.Time `json:"date,omitempty"`
	Gap          *Gap       `json:"gap,omitempty"`
	Anomalies    *Anomalies `json:"anomalies,omitempty"`

	subject string // what its id is made from, if not its detail
}

// Title names the finding's type, for people.
func (f Finding) Title() string {
	return map[string]string{
		"gap":            "Missing archives",
		"rejected":       "Rejected archives",
		"incomplete":     "Incomplete deliveries",
		"same_name":      "Same name, different content",
		"quiet":          "Flux gone quiet",
		"behind":         "Tables behind",
		"anomalies":      "Anomalies",
		"invoice":        "Network lines that differ",
		"regularisation": "Closed months that have changed",
		"closed_doubt":   "Closed contracts now in doubt",
		"unclosed":       "Left to close",
		"rate":           "Rates that are lacking",
		"check":          "Failed checks",
		"new_element":    "New elements",
		"no_row":         "Documents that no model reads",
		"unknown_name":   "Names of no known form",
		"unknown_file":   "Files of no known flux",
	}[f.Type]
}

// Err returns an error of class Finding if anything needs a person.
func (r Report) Err() error {
	count, titles := 0, []string{}
	for _, f := range r.Findings {
		if title := strings.ToLower(f.Title()); f.NeedsPerson {
			if count++; !slices.Contains(titles, title) {
				titles = append(titles, title)
			}
		}
	}
	if count == 0 {
		return nil
	}
	verb := "need"
	if count == 1 {
		verb = "needs"
	}
	return fault.Finding.Errorf("%s %s a person: %s", output.Count(count, "finding"), verb, strings.Join(titles, "; ")).
		Hint("`flux audit` lists them, and `flux audit --ack ID` settles one that you have dealt with")
}

type auditor struct {
	Options
	q            *store.DB
	report       Report
	acknowledged []string
}

// Audit looks for everything that is missing, doubtful or new. It changes nothing.
func Audit(ctx context.Context, q *store.DB, opts Options) (Report, error) {
	a := &auditor{Options: opts, q: q, report: Report{Findings: []Finding{}, since: opts.Since}}
	var err error
	if a.acknowledged, err = store.Column[string](ctx, q, store.OverLedger("select distinct id from acknowledgements")); err != nil {
		return a.report, err
	}
	var named []string // a user's files may well share a name
	for _, entry := range opts.Catalog.Entries() {
		if entry.Pattern == "" && len(entry.Names) > 0 {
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
		a.datasetParts,
		a.listing("same_name", problem, query("same_names"), named),
		a.heldBack,
		a.silences,
		a.behind,
		a.ifBuilt("anomalies", a.anomalies),
		a.ifBuilt("controles_facture", a.listing("invoice", problem, query("network_checks"))),
		a.ifBuilt("regularisations", a.listing("regularisation", problem, query("regularisations"))),
		a.ifBuilt("int_unsettled", a.listing("closed_doubt", problem, query("closed_doubts"))),
		a.ifBuilt("int_unsettled", a.listing("unclosed", problem, query("skipped_months"))),
		a.ifBuilt("int_unsettled", a.listing("unclosed", note, query("left_open"))),
		a.ifBuilt("couts", a.rates),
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
	if f.ID = cmp.Or(f.ID, findingID(f.Type, cmp.Or(f.subject, f.Detail))); slices.Contains(a.acknowledged, f.ID) {
		f.NeedsPerson, f.Acknowledged, f.Next = false, true, ""
	}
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
			f := Finding{Type: kind, NeedsPerson: needsPerson, Flux: r.flux.String, Detail: r.detail, Next: r.next.String, Date: r.date}
			if kind == "rejected" { // the wording of its cause may change
				f.subject, _, _ = strings.Cut(r.detail, ": ")
			}
			a.add(f)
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

// datasetParts reports the exports of which some part has not come, and which so have no row.
func (a *auditor) datasetParts(ctx context.Context) error {
	tables, err := store.Column[string](ctx, a.q, store.OverLedger("select name from models where 'all_parts_have_come' in columns order by name"))
	for _, table := range tables {
		if err == nil {
			err = a.listing("incomplete", true, `select ?, format('{}: part {} of {}, and its export is not complete', file_name, part, parts),
					'land the missing parts: until then, none of this export is in the table', _landed_at
				from `+store.User+"."+store.Ident(table)+" where not all_parts_have_come order by all", strings.TrimSuffix(table, "_files"))(ctx)
		}
	}
	return err
}

// heldBack reports the files of datasets that wait for a `same_name`.
func (a *auditor) heldBack(ctx context.Context) error {
	for _, e := range a.Catalog.Entries() {
		if e.Dataset == nil {
			continue
		}
		files, err := dataset.HeldBack(ctx, a.q, e.Family)
		if err != nil {
			return err
		}
		for _, file := range files {
			a.add(Finding{Type: "same_name", Flux: e.Family, NeedsPerson: true, Next: dataset.SameNameAdvice,
				Detail: file + " came again with other content that repeats some of its rows, and only the earlier counts"})
		}
	}
	return nil
}

// rates reports those that are about to run out, and the periods that have none.
func (a *auditor) rates(ctx context.Context) error {
	asOf := a.Now
	if a.report.AsOf != nil {
		asOf = *a.report.AsOf
	}
	if err := a.listing("rate", true, query("rates_ending"), cmp.Or(a.AsOf, asOf))(ctx); err != nil {
		return err
	}
	for _, hasRunOut := range []bool{true, false} {
		if err := a.listing("rate", hasRunOut, query("rates_lacking"), hasRunOut)(ctx); err != nil {
			return err
		}
	}
	return nil
}

// behind reports stale tables, since what they would show has not been audited.
func (a *auditor) behind(ctx context.Context) error {
	status, err := ReadStatus(ctx, a.q, slices.Collect(maps.Keys(a.Models)))
	if lag := status.Lag(); lag != "" {
		a.add(Finding{Type: "behind", NeedsPerson: true, Detail: lag, Next: "run `flux linearize`, then audit again",
			subject: fmt.Sprint(lag, status.documents())})
	}
	return err
}

func (a *auditor) checks(ctx context.Context) error {
	failed, err := store.FailedChecks(ctx, a.q)
	for _, check := range failed {
		if _, exists := a.Models[check.Model]; check.Blocking || exists && !strings.Contains(check.Text, "all_parts_have_come") {
			a.add(Finding{Type: "check", NeedsPerson: check.Blocking, Detail: check.Text})
		}
	}
	return err
}

func instant(t time.Time) string { return store.Literal(t.Format(time.RFC3339)) + "::timestamptz" }

func day(t *time.Time) string {
	if t == nil {
		return "an unknown date"
	}
	return t.In(catalog.Paris()).Format(time.DateOnly)
}
