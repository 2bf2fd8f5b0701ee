package cmd

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/output"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/linearize"
)

type linearizeFlags struct{ full bool }

func (f *linearizeFlags) register(command *cobra.Command) {
	command.Flags().BoolVar(&f.full, "full", false, "rebuild the tables from the landed documents")
}

func newLinearizeCommand(a *app) *cobra.Command {
	var flags linearizeFlags
	command := &cobra.Command{
		Use:   "linearize [FLUX|TABLE...]",
		Short: "Bring the tables up to date, offline",
		Long: `Run the SQL models on the documents landed since they last ran, and check the
result. With no argument, all tables. A table that fails a blocking check is left
as it was (exit 4); a value that cannot be converted becomes NULL (exit 3).`,
		Example:           "  flux linearize\n  flux linearize R64 factures\n  flux linearize --full --models models",
		ValidArgsFunction: a.completeFluxOrTables,
		RunE: func(command *cobra.Command, args []string) error {
			return a.write(command.Context(), func(s *settings.Settings, db *store.DB) error {
				report, err := a.linearize(command.Context(), s, db, args, flags)
				if err != nil && len(report.Tables) == 0 {
					return errors.Join(err, report.Err())
				}
				if a.json {
					return errors.Join(err, report.Err(), a.printJSON(report))
				}
				a.printBuilt(report)
				return errors.Join(err, report.Err())
			})
		},
	}
	flags.register(command)
	return command
}

// modelOptions returns the models and the flux that the settings add to the built-in ones.
func modelOptions(s *settings.Settings) (linearize.Options, error) {
	models, err := s.UserModels()
	opts := linearize.Options{Catalog: s.Catalog()}
	for _, path := range slices.Sorted(maps.Keys(models)) {
		opts.User = append(opts.User, linearize.File{Path: path, SQL: models[path]})
	}
	return opts, err
}

// linearize runs the models and prints the checks that only warn.
func (a *app) linearize(ctx context.Context, s *settings.Settings, db *store.DB, selection []string, flags linearizeFlags) (linearize.Report, error) {
	if err := s.LearnColumns(ctx, db); err != nil {
		return linearize.Report{}, err
	}
	opts, err := modelOptions(s)
	if err != nil {
		return linearize.Report{}, err
	}
	opts.Select, opts.Full = selection, flags.full
	report, err := linearize.Run(ctx, db, opts)
	for _, finding := range report.Findings {
		if !finding.Blocking {
			a.warnf("warning: %s\n", finding)
		}
	}
	return report, err
}

func (a *app) printBuilt(report linearize.Report) {
	if a.quiet {
		return
	}
	var rows [][]any
	for _, table := range report.Tables {
		rows = append(rows, []any{table.Name, table.Written, table.Rows})
	}
	if len(rows) > 0 {
		_ = output.Table(a.stdout, []string{"table", "written", "rows"}, rows)
	}
	if len(report.Views) > 0 {
		a.printf("Views with new input: %s.\n", strings.Join(report.Views, ", "))
	}
	if len(rows)+len(report.Views) == 0 {
		a.printf("No table has changed.\n")
	}
}
