// Package conso asks the models' macros for meters' consumption over days, months, years or a whole range.
package conso

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/read/query"
	"flux/internal/store"
)

// Periods returns the values that Request.By may have.
func Periods() []string { return []string{"day", "month", "year", "total"} }

// Request says what to add up.
type Request struct {
	Meters   []string  // none means all
	From, To time.Time // days; To is excluded. Bounded fills in one that is zero
	By       string
	Grid     Grid
	Classes  bool // a row per time class
}

// Check tells what is wrong with a request. It needs no database.
func (r Request) Check() error {
	if !slices.Contains(Periods(), r.By) {
		return fault.Usage.Errorf("--by %q is not a period", r.By).Hint("choose one of %s", strings.Join(Periods(), ", "))
	}
	return query.CheckPDL(r.Meters...)
}

// Bounded returns the request with both its days. One that is left out is that end of its meters' consumption.
// If they have none on that side of the other day, the range is empty.
func (r Request) Bounded(ctx context.Context, q store.Querier) (Request, error) {
	if !r.From.IsZero() && !r.To.IsZero() {
		return r, nil
	}
	query := "select min(jour), max(jour) + 1 from int_days where energie_wh is not null"
	if len(r.Meters) > 0 {
		query += " and pdl in " + store.List(r.Meters...)
	}
	if !r.From.IsZero() {
		query += " and jour >= " + store.Date(r.From)
	}
	if !r.To.IsZero() {
		query += " and jour < " + store.Date(r.To)
	}
	var first, end *time.Time
	if err := q.QueryRowContext(ctx, query).Scan(&first, &end); err != nil {
		return r, err
	}
	if first == nil {
		r.To = r.From
		return r, nil
	}
	r.From, r.To = cmp.Or(r.From, *first), cmp.Or(r.To, *end)
	return r, nil
}

// SQL gives a row for each meter and period, even where nothing is known.
func (r Request) SQL() string {
	macro, grid, meters := "conso", "null", "null"
	if r.Classes {
		macro = "conso_classes"
	}
	if r.Grid != "" {
		grid = store.Literal(string(r.Grid))
	}
	if len(r.Meters) > 0 {
		meters = store.List(r.Meters...)
	}
	return fmt.Sprintf("from %s(date '%s', date '%s', unit := %s, grid := %s, meters := %s)",
		macro, r.From.Format(time.DateOnly), r.To.Format(time.DateOnly), store.Literal(r.By), grid, meters)
}

// Grid is a value of the column grille, or empty. It is also the value of a --grid flag.
type Grid string

// Grids returns the names that Set accepts.
func Grids() []string { return []string{"distributor", "supplier"} }

// Set parses a flag's value.
func (g *Grid) Set(name string) error {
	switch strings.ToLower(name) {
	case "distributor", "distributeur":
		*g = "distributeur"
	case "supplier", "fournisseur":
		*g = "fournisseur"
	default:
		return fmt.Errorf("choose %s", strings.Join(Grids(), " or "))
	}
	return nil
}

func (g *Grid) String() string { return string(*g) }

// Type names the flag's value in the help.
func (g *Grid) Type() string { return "GRID" }
