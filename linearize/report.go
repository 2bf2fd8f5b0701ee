package linearize

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"flux/internal/fault"
	"flux/internal/store"
)

// Report is what a run did and found.
type Report struct {
	Tables     []Table      `json:"tables"`
	Views      []string     `json:"views"` // those whose input has changed
	Findings   []Finding    `json:"findings"`
	BadValues  []BadValue   `json:"bad_values"`
	Unmodelled []Unmodelled `json:"unmodelled,omitempty"`
	Gone       []string     `json:"gone,omitempty"`   // the user's tables whose model is gone
	Pruned     []string     `json:"pruned,omitempty"` // those that were dropped for it
	HeldBack   []HeldBack   `json:"held_back,omitempty"`
	Threads    int          `json:"threads"`
	Models     []Timing     `json:"models"` // those that ran, the slowest first
}

// HeldBack is a dataset's file whose new content waits for a person's choice.
type HeldBack struct {
	Dataset string `json:"dataset"`
	File    string `json:"file"`
	Hint    string `json:"hint"`
}

// Timing is how long a model took.
type Timing struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`        // on all threads together
	Serial  float64 `json:"serial_seconds"` // what it would take with a thread for each batch
}

// Table is a table that a run wrote to.
type Table struct {
	Name    string `json:"name"`
	Rebuilt bool   `json:"rebuilt"` // as opposed to brought up to date
	Written int64  `json:"written"`
	Rows    int64  `json:"rows"`
}

// Finding is a check that some rows fail.
type Finding struct {
	Table    string    `json:"table"`
	Check    string    `json:"check"`
	Blocking bool      `json:"blocking"`
	Rows     int64     `json:"rows"`
	Examples []Example `json:"examples"`

	filter string // what follows FROM to keep the failing rows
}

// ListAll returns the command that lists every failing row.
func (f Finding) ListAll() string { return `flux query "` + store.FailedRowsOf(f.Table) + `"` }

// Example is a failing row, and the document that it came from if there is one.
type Example struct {
	Row      string `json:"row"`
	Document string `json:"document"`
}

// BadValue is a document met for the first time with values that cannot be converted.
type BadValue = store.BadValue

func (f Finding) String() string {
	text := fmt.Sprintf("%s: %d row(s) fail the check: %s", f.Table, f.Rows, f.Check)
	for _, example := range f.Examples {
		text += "\n  " + fault.Private(example.Row)
		if example.Document != "" {
			text += "  in " + example.Document
		}
	}
	return text
}

// Err returns the blocking findings and the bad values as errors, or nil.
func (r Report) Err() error {
	var errs []error
	for _, finding := range r.Findings {
		if finding.Blocking {
			errs = append(errs, fault.Finding.Errorf("%s", finding).
				Hint("`%s` lists them all. A table that fails this way is left as it was, like those built on it: "+
					"mend the data or the model, and run again", finding.ListAll()))
		}
	}
	for _, one := range r.Unmodelled {
		errs = append(errs, fault.Rejected.Errorf("%s gives no row, as %s fails on it%s", one.Document, one.Model, fault.Private(": "+one.Cause)).
			Hint("it has landed, and is tried again on each run; raise --memory-limit if it is too large, or withdraw it with `flux forget %s`", one.ID[:12]))
	}
	for _, one := range r.HeldBack {
		errs = append(errs, fault.Rejected.Errorf("%s came again with other content that repeats some of its rows, so %s keeps only the earlier", one.File, one.Dataset).
			Hint("%s", one.Hint))
	}
	if len(r.BadValues) > 0 {
		text := fmt.Sprintf("%d document(s) hold values that cannot be converted, and are stored as NULL", len(r.BadValues))
		for _, bad := range r.BadValues {
			name, place := bad.Document, placeInFile.FindString(bad.First)
			if bad.Archive != bad.Document {
				name = bad.Archive + ": " + name
			}
			text += fmt.Sprintf("\n  %s: %s%s (%d in all)", name, place, fault.Private(strings.TrimPrefix(bad.First, place)), bad.Count)
		}
		errs = append(errs, fault.Rejected.Errorf("%s", text).Hint("`flux query anomalies` lists them; land a corrected file"))
	}
	return errors.Join(errs...)
}

// IsBlocked reports whether some table was left as it was, for failing a check.
func (r Report) IsBlocked() bool { return blocking(r.Findings) }

// NewReport returns the report of a run that has done nothing.
func NewReport() Report {
	return Report{Tables: []Table{}, Views: []string{}, Findings: []Finding{}, BadValues: []BadValue{}, Models: []Timing{}}
}

func (r *Report) add(n *node, out *outcome) {
	if out.table != nil && (n.schema == store.User || n.schema == store.Enedis && out.table.Rows+out.before.Rows > 0) {
		r.Tables = append(r.Tables, *out.table)
	}
	if n.Kind == kindView && n.schema != store.Staging && out.fed && !out.blocked {
		r.Views = append(r.Views, n.Name)
	}
	if out.ran {
		r.Models = append(r.Models, out.clock.timing(n.Name))
	}
	r.Unmodelled = append(r.Unmodelled, out.unmodelled...)
	r.Findings, r.BadValues = append(r.Findings, out.findings...), append(r.BadValues, out.badValues...)
}

var placeInFile = regexp.MustCompile(`^(line|record) \d+: `)

var errorLine = regexp.MustCompile(`(?s)\s*\nLINE (\d+):.*`)

// explain points a database error at the model's file and line.
func (n *node) explain(err error) error {
	var cause *duckdb.Error
	if !errors.As(err, &cause) {
		return err
	}
	place, message := n.path, err.Error()
	if match := errorLine.FindStringSubmatch(message); match != nil {
		in := n
		line, _ := strconv.Atoi(match[1])
		if !strings.HasPrefix(message, inHeader) {
			in, line = n.locate(line)
		}
		place, message = fmt.Sprint(in.path, ":", line), strings.TrimSuffix(message, match[0])
	}
	class, hint := fault.Failed, "the table is left as it was; run again once the cause is gone"
	switch cause.Type {
	case duckdb.ErrorTypeOutOfMemory:
		message, _, _ = strings.Cut(message, "\n")
		hint = "raise --memory-limit, or point TMPDIR at a disk with more room"
	case duckdb.ErrorTypeBinder, duckdb.ErrorTypeCatalog, duckdb.ErrorTypeParser:
		hint = "mend the model and run again"
		if n.schema == store.User {
			class = fault.Usage
		}
	default:
		if kind, detail, found := strings.Cut(message, "Error: "); found { // it may quote a value
			message = kind + "Error" + fault.Private(": "+detail)
		}
	}
	return class.Errorf("%s: %s", place, message).Hint("%s", hint)
}

// Merge adds the tables that a later run wrote to.
func (r *Report) Merge(later Report) {
	for _, table := range later.Tables {
		if i := slices.IndexFunc(r.Tables, func(t Table) bool { return t.Name == table.Name }); i >= 0 {
			r.Tables[i].Written, r.Tables[i].Rows = r.Tables[i].Written+table.Written, table.Rows
		} else {
			r.Tables = append(r.Tables, table)
		}
	}
}
