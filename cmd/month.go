package cmd

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/read/month"
	"flux/internal/read/query"
	"flux/internal/store"
)

type monthFlags struct {
	month.Request
	out            rowFlags
	classes, close bool
}

func newMonthCommand(a *app) *cobra.Command {
	var flags monthFlags
	command := &cobra.Command{
		Use:   "month YYYY-MM [PDL...]",
		Short: "Print what to bill for a month, or close it",
		Long: `Print each contract's days, power and energy for a month, after what is not ready
to bill. A period ends at a move, or a change of power, tariff, calendar or meter.
jour_debut is included and jour_fin is excluded.

A workbook has three sheets: the periods, their time classes with the opening and
closing indexes, and the open points.

--close records the figures. Whatever changes them later is in the table
regularisations, and in ` + "`flux audit`" + `, until the month is closed again.`,
		Example: `  flux month 2026-04
  flux month 2026-04 09100000000001 --classes --grid supplier
  flux month 2026-04 --close -o april.xlsx`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) (err error) {
			ctx := command.Context()
			flags.First, err = month.Parse(args[0])
			flags.Meters = args[1:]
			if err := cmp.Or(err, flags.out.check(a), query.CheckPDL(flags.Meters...)); err != nil {
				return err
			}
			show := func(db *store.DB) error { return untilPipeCloses(func() error { return a.printMonth(ctx, db, flags) }) }
			if !flags.close {
				return a.readTables(ctx, func(_ pipeline.Pipeline, db *store.DB) error { return show(db) })
			}
			err = a.amend(ctx, func(p pipeline.Pipeline, db *store.DB) error {
				return p.CloseMonth(ctx, db, flags.Request, func() error { return show(db) })
			})
			if err == nil && !a.quiet {
				a.warnf("Closed %s.\n", args[0])
			}
			return err
		},
	}
	flags.out.register(command)
	registerClasses(command, &flags.classes, &flags.Grid)
	command.Flags().BoolVar(&flags.close, "close", false, "record these figures as billed")
	return command
}

// printMonth puts its words around the table on a screen, and on stderr if the rows are for a program or a file.
func (a *app) printMonth(ctx context.Context, db *store.DB, flags monthFlags) error {
	onScreen := flags.out.path == "" && (flags.out.format == "" || flags.out.format == output.Aligned)
	isWorkbook := strings.HasSuffix(strings.ToLower(flags.out.path), ".xlsx")
	texts := [][2]string{{"periodes", flags.Periods()}, {"classes", flags.Classes(isWorkbook)}, {"points_ouverts", flags.OpenPoints()}}
	say := a.warnf
	if onScreen {
		say = a.printf
		texts[0][1] = `select pdl, ref_situation_contractuelle as contrat, jour_debut, jour_fin, nb_jours as jours, puissance_souscrite_kva as kva,
			formule_tarifaire_acheminement as formule, energie_kwh, in_kwh(energie_fournie_wh) as fournie_kwh, qualite ` + texts[0][1]
		texts[1][1] = `select pdl, jour_debut, jour_fin, grille, classe_temporelle as classe, in_kwh(index_debut_wh) as index_debut_kwh,
			in_kwh(index_fin_wh) as index_fin_kwh, energie_kwh, in_kwh(energie_fournie_wh) as fournie_kwh, qualite ` + texts[1][1]
	}
	if !isWorkbook && flags.classes {
		texts = texts[1:2]
	} else if !isWorkbook {
		texts = texts[:1]
	}
	results := make([]query.Select, len(texts))
	summary, err := flags.Summary(ctx, db)
	for i, text := range texts {
		if err == nil {
			results[i], err = query.Own(ctx, db, text[0], text[1])
		}
	}
	if err := cmp.Or(err, a.nameUnknownMeters(ctx, db, flags.Meters)); err != nil {
		return err
	}
	if err := a.printOpenPoints(ctx, db, flags.Request, say); err != nil {
		return err
	}
	if err := flags.out.send(ctx, a, db, results...); err != nil || a.quiet {
		return err
	}
	if summary.Periods == 0 {
		say("No period in %s. Periods come from contracts (C15, C12), up to the month of the newest reading.\n", flags.First.Format("2006-01"))
		return nil
	}
	say("Total from %s included to %s excluded: %s of %s, %s, %s kWh", flags.First.Format(time.DateOnly), flags.First.AddDate(0, 1, 0).Format(time.DateOnly),
		output.Count(summary.Periods, "period"), output.Count(summary.Meters, "meter"), output.Count(summary.Days, "day"), summary.KWh)
	if summary.SuppliedKWh != summary.KWh {
		say(", of which %s supplied", summary.SuppliedKWh)
	}
	if say(". %d ready to bill.\n", summary.Periods-summary.NotReady); flags.close {
		return nil
	}
	if summary.ClosedAt != nil {
		say("Last closed on %s.\n", summary.ClosedAt.In(output.Paris()).Format("2006-01-02 15:04"))
	}
	if summary.Changed > 0 {
		say("%s changed since a closing: `flux query regularisations`.\n", output.Count(summary.Changed, "contract-month"))
	}
	return nil
}

func (a *app) printOpenPoints(ctx context.Context, db *store.DB, request month.Request, say func(string, ...any)) error {
	const shown = 20
	points, err := store.Column[string](ctx, db, "select format('{}  {} to {}  {}: {}', pdl, jour_debut, jour_fin, motif, detail) "+request.OpenPoints())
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
