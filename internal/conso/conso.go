// Package conso adds up meters' consumption over days, months or a whole range.
package conso

import (
	"context"
	_ "embed"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/query"
	"flux/internal/store"
)

//go:embed conso.sql
var statement string

// Periods returns the values that Request.By may have.
func Periods() []string { return []string{"day", "month", "total"} }

// Request says what to add up.
type Request struct {
	Meters   []string  // none means all
	From, To time.Time // days; To is excluded
	By       string
	Classes  bool // a row per time class
}

// Check tells what is wrong with a request. It needs no database.
func (r Request) Check() error {
	if r.From.IsZero() || r.To.IsZero() {
		return fault.Usage.Errorf("both --from and --to are needed").Hint("for March 2025: --from 2025-03-01 --to 2025-04-01")
	}
	if !slices.Contains(Periods(), r.By) {
		return fault.Usage.Errorf("--by %q is not a period", r.By).Hint("choose one of %s", strings.Join(Periods(), ", "))
	}
	for _, pdl := range r.Meters {
		if err := query.CheckPDL(pdl); err != nil {
			return err
		}
	}
	return nil
}

// Print writes a row for each meter and period, even where nothing is known.
func Print(ctx context.Context, db *store.DB, w io.Writer, r Request, format output.Format) error {
	if err := r.Check(); err != nil {
		return err
	}
	rows, err := db.QueryContext(ctx, r.sql())
	if err != nil {
		return query.ExplainRun(ctx, db, err)
	}
	return output.Rows(w, rows, format)
}

func (r Request) sql() string {
	meters, chosen := "portfolio", "true"
	if len(r.Meters) > 0 {
		literals := make([]string, len(r.Meters))
		for i, pdl := range slices.Sorted(slices.Values(r.Meters)) {
			literals[i] = store.Literal(pdl)
		}
		list := strings.Join(literals, ", ")
		meters = "unnest([" + list + "]) as named(pdl)"
		// DuckDB carries a range across joins, but not a list.
		chosen = "pdl in (" + list + ") and pdl between " + literals[0] + " and " + literals[len(literals)-1]
	}
	intervals, class := "totals", ""
	if r.Classes {
		intervals, class = "by_class", "classe_temporelle,"
	}
	unit := "month"
	if r.By == "day" {
		unit = "day"
	}
	day := func(t time.Time) string { return "(date " + store.Literal(t.Format(time.DateOnly)) + ")" }
	return strings.NewReplacer(
		"$from", day(r.From), "$to", day(r.To), "$unit", store.Literal(unit), "$whole", strconv.FormatBool(r.By == "total"),
		"$meters", meters, "$chosen", chosen, "$intervals", intervals, "$class", class,
	).Replace(statement)
}
