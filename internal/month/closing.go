package month

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
)

// Motifs returns the doubts that a closing can accept.
func Motifs() []string {
	return []string{"manquant", "incomplet", "douteux", "estimé", "terms", "grid", "self-consumption", "all"}
}

// ParseMotifs takes them in any letter case, with or without accents.
func ParseMotifs(typed []string) ([]string, error) {
	motifs := make([]string, len(typed))
	for i, text := range typed {
		at := slices.IndexFunc(Motifs(), func(motif string) bool { return catalog.Fold(motif) == catalog.Fold(text) })
		if at < 0 {
			return nil, fault.Usage.Errorf("--accept %s: not a motif", text).Hint("choose among %s", strings.Join(Motifs(), ", "))
		}
		motifs[i] = Motifs()[at]
	}
	return motifs, nil
}

// Draft is the closing that a month would get. Nothing of it is recorded yet.
type Draft struct {
	Statement
	New, Changed int  // contracts that it takes
	LeftOpen     int  // contracts that have a doubt which nobody has accepted
	WasClosed    bool // the month already has a closing
}

// The contracts that are new or changed, and whether the draft takes each.
const draftContracts = "memory.main.draft_contracts"

// Draft works out the next closing, from tables that are up to date.
func (r Request) Draft(ctx context.Context, db *store.DB, accepted []string) (d Draft, err error) {
	earlier, err := store.ClosingsOf(ctx, db, r.First)
	if err != nil {
		return d, err
	}
	taken := " semi join (from " + draftContracts + " where is_taken) using (pdl, contrat)"
	statements := fmt.Sprintf(`
		create or replace table %s as
		select pdl, contrat, ref_situation_contractuelle, is_closed, len(unaccepted(open_doubts, %s::varchar[])) = 0 as is_taken
		%s and is_changed;
		create or replace table memory.main.draft_entries as
		select * from (%s) join (select pdl, contrat, ref_situation_contractuelle from %[1]s where is_taken) using (pdl, contrat)`,
		draftContracts, store.List(accepted...), r.rowsOf("int_contract_months"), r.rowsOf("int_item_changes"))
	if err := db.DefineFor(ctx, statements); err != nil {
		return d, err
	}
	if err := store.Exec(ctx, db, statements); err != nil {
		return d, err
	}
	d.WasClosed = slices.ContainsFunc(earlier, func(c store.Closing) bool { return c.CancelledAt == nil })
	d.Statement = Statement{
		Request: r,
		Closing: &store.Closing{Month: r.First, Number: len(earlier) + 1, ClosedAt: time.Now()},
		figures: store.Figures{
			Periods: "select pdl, contrat, drafted.ref_situation_contractuelle, periods.* exclude (pdl, contrat, ref_situation_contractuelle, _document_id) " +
				"from " + draftContracts + " as drafted left join (" + r.rowsOf("periodes") + ") as periods using (pdl, contrat) where is_taken",
			Classes:  "from (" + r.rowsOf("periodes_par_classe") + ")" + taken,
			Entries:  "from memory.main.draft_entries",
			Accepted: r.acceptances(accepted),
		},
	}
	err = db.QueryRowContext(ctx, `select count(*) filter (is_taken and not is_closed), count(*) filter (is_taken and is_closed),
		count(*) filter (not is_taken) from `+draftContracts).Scan(&d.New, &d.Changed, &d.LeftOpen)
	return d, err
}

// acceptances returns the query for a row per motif and meter named.
func (r Request) acceptances(motifs []string) string {
	meters := "[null]"
	if len(r.Meters) > 0 {
		meters = store.List(r.Meters...)
	}
	return fmt.Sprintf("select pdl, nullif(%s, '') as contrat, motif from unnest(%s::varchar[]) as meters(pdl), unnest(%s::varchar[]) as motifs(motif)",
		store.Literal(r.Contract), meters, store.List(motifs...))
}

// IsEmpty reports whether it has nothing to add, and so makes no closing.
func (d Draft) IsEmpty() bool { return d.New+d.Changed == 0 }

// Record adds it to the ledger. The tables that read the ledger are then behind.
func (d Draft) Record(ctx context.Context, db *store.DB) error {
	return db.RecordClosing(ctx, *d.Closing, d.figures)
}

// Reopen cancels the month's last closing, and returns it.
func (r Request) Reopen(ctx context.Context, db *store.DB) (Statement, error) {
	closings, err := store.ClosingsOf(ctx, db, r.First)
	if err != nil {
		return Statement{}, err
	}
	for _, closing := range slices.Backward(closings) {
		if closing.CancelledAt == nil {
			return Statement{Request: r, Closing: &closing, figures: closing.Figures()}, store.CancelClosing(ctx, db, closing)
		}
	}
	return Statement{}, fault.Usage.Errorf("%s has no closing to cancel", r.Name()).Hint("`flux month %s` lists its closings", r.Name())
}
