package cmd

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/conso"
	"flux/internal/settings"
	"flux/internal/store"
)

func newConsoCommand(a *app) *cobra.Command {
	var (
		request conso.Request
		days    dayBounds
		format  formatFlag
	)
	command := &cobra.Command{
		Use:   "conso [PDL...] --from DAY --to DAY",
		Short: "Print the consumption of some meters, or of all",
		Long: `Print the active energy that meters consumed from one day (included) up to
another (excluded), across changes of meter, calendar and occupant.

Nothing is prorated: debut and fin are the readings used. qualite is the worst of
  réel       measured
  estimé     a reading is an estimate
  douteux    Enedis flags a reading, an index falls, or the subscribed power is exceeded
  incomplet  the readings cover only part of the period
  manquant   they cover none of it; the energy is empty, never zero`,
		Example: `  flux conso --from 2025-01-01 --to 2025-04-01 --by month
  flux conso 09100000000001 --from 2025-01-01 --to 2025-02-01 --by day --classes --format csv`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, meters []string) error {
			ctx := command.Context()
			request.Meters, request.From, request.To, request.By = meters, days.from, days.to, strings.ToLower(request.By)
			chosen, err := format.resolve(a)
			if err := cmp.Or(err, request.Check(), days.check()); err != nil {
				return err
			}
			return untilPipeCloses(func() error {
				return a.readTables(ctx, func(_ *settings.Settings, db *store.DB) error {
					if err := conso.Print(ctx, db, a.stdout, request, chosen); err != nil {
						return err
					}
					if !a.quiet {
						a.warnf("Consumption %s.\n", days)
					}
					return nil
				})
			})
		},
	}
	days.register(command)
	format.register(command)
	command.Flags().StringVar(&request.By, "by", "total", "one row per `PERIOD`: day, month or total")
	command.Flags().BoolVar(&request.Classes, "classes", false, "one row per time class")
	_ = command.RegisterFlagCompletionFunc("by", cobra.FixedCompletions(conso.Periods(), cobra.ShellCompDirectiveNoFileComp))
	return command
}
