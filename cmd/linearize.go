package cmd

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/store"
	"flux/linearize"
)

func registerFull(command *cobra.Command, build *pipeline.Build) {
	command.Flags().BoolVar(&build.Full, "full", false, "rebuild the tables from the landed documents")
}

func newLinearizeCommand(a *app) *cobra.Command {
	var build pipeline.Build
	command := &cobra.Command{
		Use:   "linearize [FLUX|TABLE...]",
		Short: "Bring the tables up to date, offline",
		Long: `Run the SQL models on the documents landed since they last ran, and check the
result. With no argument, all tables. A table that fails a blocking check is left
as it was (exit 4); a value that cannot be converted becomes NULL (exit 3).`,
		Example:           "  flux linearize\n  flux linearize R64 factures\n  flux linearize --full --models models",
		ValidArgsFunction: a.completeFluxOrTables,
		RunE: func(command *cobra.Command, args []string) error {
			return a.write(command.Context(), func(p pipeline.Pipeline, db *store.DB) error {
				build.Select, build.Publish = args, true
				report, err := p.Linearize(command.Context(), db, build)
				a.printWarnings(report)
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
	registerFull(command, &build)
	return command
}

// printWarnings prints the failed checks that do not block.
func (a *app) printWarnings(report linearize.Report) {
	for _, finding := range report.Findings {
		if !finding.Blocking {
			a.warnf("warning: %s\n", finding)
		}
	}
}

func (a *app) printBuilt(report linearize.Report) {
	if a.quiet {
		return
	}
	var rows [][]any
	for _, table := range report.Tables {
		rows = append(rows, []any{table.Name, table.Written, table.Rows})
	}
	if a.bar.clear(); len(rows) > 0 {
		_ = output.Table(a.Stdout, []string{"table", "written", "rows"}, rows)
	}
	if len(report.Views) > 0 {
		a.printf("Views with new input: %s.\n", strings.Join(report.Views, ", "))
	}
	if len(rows)+len(report.Views) == 0 {
		a.printf("No table has changed.\n")
	}
}
