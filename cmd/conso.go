package cmd

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/pipeline"
	"flux/internal/read/conso"
	"flux/internal/read/query"
	"flux/internal/read/tables"
	"flux/internal/store"
)

func newConsoCommand(a *app) *cobra.Command {
	var (
		request conso.Request
		days    dayBounds
		out     rowFlags
	)
	command := &cobra.Command{
		Use:   "conso [PDL...] [--from DAY] [--to DAY]",
		Short: "Print the consumption of some meters, or of all",
		Long: `Print the active energy that meters consumed from one day (included) up to
another (excluded), across changes of meter, calendar and occupant. Without
--from it starts with their first measure, and without --to it ends with their last.

qualite is the worst of
  réel       measured between two readings at the period's ends
  proraté    a longer interval between two readings is shared out by days
  estimé     a reading is an estimate
  douteux    Enedis flags a reading, an index falls, or the subscribed power is exceeded
  incomplet  the readings cover only part of the period
  manquant   they cover none of it; the energy is empty, never zero`,
		Example: `  flux conso --by year
  flux conso --from 2025-01-01 --to 2025-04-01 --by month
  flux conso 09100000000001 --from 2025-01-01 --to 2025-02-01 --by day --classes --format csv
  flux conso --from 2025-01-01 --to 2025-02-01 --classes --grid supplier -o january.xlsx`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, meters []string) error {
			ctx := command.Context()
			request.Meters, request.From, request.To, request.By = meters, days.from, days.to, strings.ToLower(request.By)
			if err := cmp.Or(out.check(a), request.Check(), days.check()); err != nil {
				return err
			}
			return untilPipeCloses(func() error {
				return a.readTables(ctx, func(_ pipeline.Pipeline, db *store.DB) error {
					request, err := request.Bounded(ctx, db)
					if err != nil {
						return err
					}
					rows, err := query.Own(ctx, db, "conso", request.SQL())
					if err := cmp.Or(err, a.nameUnknownMeters(ctx, db, meters)); err != nil {
						return err
					}
					if err := out.send(ctx, a, db, rows); err != nil || a.quiet {
						return err
					}
					if request.From.Equal(request.To) {
						a.warnf("No consumption is known; `flux status` says what has landed.\n")
						return nil
					}
					a.warnf("Consumption %s.\n", dayBounds{request.From, request.To})
					return nil
				})
			})
		},
	}
	days.register(command)
	out.register(command)
	registerClasses(command, &request.Classes, &request.Grid)
	command.Flags().StringVar(&request.By, "by", "total", "one row per `PERIOD`: day, month, year or total")
	_ = command.RegisterFlagCompletionFunc("by", cobra.FixedCompletions(conso.Periods(), cobra.ShellCompDirectiveNoFileComp))
	return command
}

func registerClasses(command *cobra.Command, classes *bool, grid *conso.Grid) {
	command.Flags().BoolVar(classes, "classes", false, "one row per time class")
	command.Flags().Var(grid, "grid", "whose time classes: distributor or supplier")
	_ = command.RegisterFlagCompletionFunc("grid", cobra.FixedCompletions(conso.Grids(), cobra.ShellCompDirectiveNoFileComp))
}

func (a *app) nameUnknownMeters(ctx context.Context, db *store.DB, meters []string) error {
	unknown, err := tables.UnknownMeters(ctx, db, meters)
	for _, pdl := range unknown {
		a.warnf("warning: unknown PDL: %s; check its digits\n", tables.UnknownMeter(pdl))
	}
	return err
}
