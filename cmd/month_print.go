package cmd

import (
	"context"
	"strconv"
	"strings"
	"time"

	"flux/internal/month"
	"flux/internal/output"
	"flux/internal/read/query"
	"flux/internal/store"
)

// What fits on a screen.
const (
	periodsOnScreen = `select pdl, contrat, jour_debut, jour_fin, nb_jours as jours, puissance_souscrite_kva as kva,
		formule_tarifaire_acheminement as formule, energie_kwh, energie_fournie_kwh as fournie_kwh, qualite,
		turpe_fixe_eur + turpe_variable_eur as turpe_eur, cta_eur, accise_eur, coalesce(motif, '') as motif `
	classesOnScreen = `select pdl, jour_debut, jour_fin, grille, classe_temporelle as classe, in_kwh(index_debut_wh) as index_debut_kwh,
		in_kwh(index_fin_wh) as index_fin_kwh, energie_kwh, energie_fournie_kwh as fournie_kwh, qualite, coalesce(motif, '') as motif `
)

func (f monthFlags) isOnScreen() bool {
	return f.out.path == "" && (f.out.format == "" || f.out.format == output.Aligned)
}

// sayFor puts words around the table on a screen, and on stderr if the rows are for a program or a file.
func (a *app) sayFor(flags monthFlags) func(string, ...any) {
	if flags.isOnScreen() {
		return a.printf
	}
	return a.warnf
}

func (a *app) printMonth(ctx context.Context, db *store.DB, flags monthFlags) error {
	say := a.sayFor(flags)
	if err := printOpenPoints(ctx, db, flags.Request, say); err != nil {
		return err
	}
	if err := a.sendStatement(ctx, db, flags.Current(), flags); err != nil || a.quiet {
		return err
	}
	closings, err := store.ClosingsOf(ctx, db, flags.First)
	if err != nil {
		return err
	}
	for _, closing := range closings {
		say("%s.\n", describeClosing(closing))
	}
	own, others, err := flags.SumDue(ctx, db)
	if own.Contracts > 0 {
		say("Still to bill in this month: %s, %s. --close adds it.\n", output.Count(own.Contracts, "contract"), own)
	}
	if others.Contracts > 0 {
		say("Still to bill in other closed months: %s, %s. `flux query ecritures` has it, with no numero.\n",
			output.Count(others.Contracts, "contract-month"), others)
	}
	return err
}

func (a *app) printClosing(ctx context.Context, db *store.DB, flags monthFlags) error {
	recorded, err := flags.Recorded(ctx, db, flags.closing)
	if err != nil {
		return err
	}
	if err := a.sendStatement(ctx, db, recorded, flags); err != nil || a.quiet && recorded.Closing.CancelledAt == nil {
		return err
	}
	added, err := recorded.SumAdded(ctx, db)
	if err == nil {
		a.sayFor(flags)("%s. It added %s.\n", describeClosing(*recorded.Closing), added)
	}
	return err
}

func describeClosing(c store.Closing) string {
	when := func(at time.Time) string { return at.In(output.Paris()).Format("2006-01-02 15:04") }
	text := "Closing " + strconv.Itoa(c.Number) + " was made on " + when(c.ClosedAt)
	if c.CancelledAt != nil {
		text += ", and cancelled on " + when(*c.CancelledAt)
	}
	return text
}

// sendStatement prints or writes its rows, then says their totals.
func (a *app) sendStatement(ctx context.Context, db *store.DB, statement month.Statement, flags monthFlags) error {
	sheets, err := sheetsOf(ctx, db, statement, flags)
	if err != nil {
		return err
	}
	results := make([]query.Select, len(sheets))
	for i, sheet := range sheets {
		if results[i], err = query.Own(ctx, db, sheet.name, sheet.query); err != nil {
			return err
		}
	}
	if err := flags.out.send(ctx, a, db, results...); err != nil || a.quiet {
		return err
	}
	summary, err := statement.Summary(ctx, db)
	if err == nil {
		printTotals(statement, summary, a.sayFor(flags))
	}
	return err
}

type sheet struct{ name, query string }

func sheetsOf(ctx context.Context, db *store.DB, statement month.Statement, flags monthFlags) ([]sheet, error) {
	periods, classes := sheet{"periodes", statement.Periods()}, sheet{"classes", statement.Classes(flags.Grid)}
	if flags.isOnScreen() {
		periods.query, classes.query = periodsOnScreen+periods.query, classesOnScreen+classes.query
	}
	if isWorkbook := strings.HasSuffix(strings.ToLower(flags.out.path), ".xlsx"); !isWorkbook {
		if flags.classes {
			return []sheet{classes}, nil
		}
		return []sheet{periods}, nil
	}
	sheets := []sheet{periods}
	grids, err := statement.Grids(ctx, db)
	for _, grid := range grids {
		sheets = append(sheets, sheet{"classes_" + string(grid), statement.Classes(grid)})
	}
	if statement.Closing != nil {
		sheets = append(sheets, sheet{"ecritures", statement.Added()})
	}
	if statement.Closing == nil || flags.close {
		sheets = append(sheets, sheet{"points_ouverts", statement.OpenPoints()}, sheet{"reste_a_facturer", statement.Arrears()})
	}
	return sheets, err
}

func printTotals(statement month.Statement, sum month.Summary, say func(string, ...any)) {
	if sum.Periods == 0 {
		if statement.Closing == nil {
			say("No period in %s. Periods come from contracts (C15, C12), up to the month of the newest reading.\n", statement.Name())
		}
		return
	}
	say("Total from %s included to %s excluded: %s of %s, %s, %s kWh", statement.First.Format(time.DateOnly), statement.First.AddDate(0, 1, 0).Format(time.DateOnly),
		output.Count(sum.Periods, "period"), output.Count(sum.Meters, "meter"), output.Count(sum.Days, "day"), sum.KWh)
	if sum.SuppliedKWh != sum.KWh {
		say(", of which %s supplied", sum.SuppliedKWh)
	}
	if statement.Closing == nil {
		say(". %d ready to bill", sum.Periods-sum.NotReady)
	}
	say(".\nBefore VAT: network %s € fixed and %s € variable, CTA %s €, excise %s €", sum.Fixed, sum.Variable, sum.CTA, sum.Excise)
	if sum.Unpriced > 0 {
		say(", less what is not known of %s", output.Count(sum.Unpriced, "period"))
	}
	say(".\n")
}

func printOpenPoints(ctx context.Context, db *store.DB, request month.Request, say func(string, ...any)) error {
	const shown = 20
	lines := "select format('{}  {} to {}  {}: {}', pdl, jour_debut, jour_fin, motif, detail) " + request.OpenPoints()
	if err := db.DefineFor(ctx, lines); err != nil {
		return err
	}
	points, err := store.Column[string](ctx, db, lines)
	if err != nil || len(points) == 0 {
		return err
	}
	say("Not ready to bill (%d):\n  %s\n", len(points), strings.Join(points[:min(len(points), shown)], "\n  "))
	if len(points) > shown {
		say("  and %d more, which a workbook lists: -o FILE.xlsx\n", len(points)-shown)
	}
	say("\n")
	return nil
}
