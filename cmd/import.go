package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"flux/internal/store"
	"flux/lander"
	"flux/lander/electricore"
)

func newImportCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Take over the landed documents of an electricore database",
		Long: `Take over the landed documents of an electricore database, which is only read.

Importing twice changes nothing, and archives landed before or after are not
stored a second time. Run "flux linearize" next to build the tables.`,
		Example: "  flux import flux_enedis_pipeline.duckdb --db flux.duckdb",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			p, err := a.pipeline()
			if err == nil {
				err = electricore.Check(args[0], p.DB)
			}
			if err != nil {
				return err
			}
			return a.with(ctx, p, false, func(db *store.DB) error {
				report, err := electricore.Import(ctx, db, args[0], lander.Options{Catalog: p.Catalog(), Limits: p.Limits})
				err = errors.Join(err, p.Upgrade(ctx, db))
				switch {
				case err != nil && len(report.Flux) == 0:
				case a.json:
					err = errors.Join(err, a.printJSON(report))
				default:
					a.printLanded(report)
				}
				return errors.Join(report.Err(), err)
			})
		},
	}
}
