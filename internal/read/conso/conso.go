// Package conso asks the models' macros for meters' consumption over days, months or a whole range.
package conso

import (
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
	From, To time.Time // days; To is excluded
	By       string
	Grid     Grid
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
	return query.CheckPDL(r.Meters...)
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
