// Package month says what to bill for a month, and keeps its closings. The figures are the models'.
package month

import (
	"context"
	"slices"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/read/conso"
	"flux/internal/store"
)

// Request is a month, for some meters, for a contract or for all.
type Request struct {
	First    time.Time
	Meters   []string
	Contract string
	Grid     conso.Grid // empty for each period's billed one
}

// Parse reads a month's name.
func Parse(text string) (time.Time, error) {
	for _, layout := range []string{"2006-01", "01/2006"} {
		if first, err := time.Parse(layout, text); err == nil {
			return first, nil
		}
	}
	return time.Time{}, fault.Usage.Errorf("%s: not a month", text).Hint("write it as 2026-04")
}

// Name returns the month as Parse reads it.
func (r Request) Name() string { return r.First.Format("2006-01") }

// scope is the condition that keeps the rows of the meters, or of the contract.
func (r Request) scope() string {
	conditions := []string{"true"}
	if len(r.Meters) > 0 {
		conditions = append(conditions, "pdl in "+store.List(r.Meters...))
	}
	if r.Contract != "" {
		conditions = append(conditions, "contrat = "+store.Literal(r.Contract))
	}
	return strings.Join(conditions, " and ")
}

func (r Request) rowsOf(table string) string {
	return "from " + table + " where mois = " + store.Date(r.First) + " and " + r.scope()
}

// CheckContract refuses a contract that no table has.
func (r Request) CheckContract(ctx context.Context, db *store.DB) error {
	if r.Contract == "" {
		return nil
	}
	var isKnown bool
	err := db.QueryRowContext(ctx, "select exists (from contrats where contrat = $1) or exists (from int_closed_contracts where contrat = $1)", r.Contract).Scan(&isKnown)
	if err == nil && !isKnown {
		return fault.Usage.Errorf("no contract is named %s", r.Contract).Hint("`flux month %s` lists them, in the column contrat", r.Name())
	}
	return err
}

// Current returns the month as it stands.
func (r Request) Current() Statement {
	return Statement{Request: r, figures: store.Figures{Periods: r.rowsOf("periodes"), Classes: r.rowsOf("periodes_par_classe")}}
}

// Recorded returns a closing as it was, even one that is cancelled.
func (r Request) Recorded(ctx context.Context, db *store.DB, number int) (Statement, error) {
	closings, err := store.ClosingsOf(ctx, db, r.First)
	if err != nil {
		return Statement{}, err
	}
	i := slices.IndexFunc(closings, func(c store.Closing) bool { return c.Number == number })
	if i < 0 {
		return Statement{}, fault.Usage.Errorf("%s has no closing %d", r.Name(), number).Hint("`flux month %s` lists its closings", r.Name())
	}
	return Statement{Request: r, Closing: &closings[i], figures: closings[i].Figures()}, nil
}
