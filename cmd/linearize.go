package cmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/sqltext"
	"flux/internal/store"
	"flux/linearize"
)

func registerBuild(command *cobra.Command, build *pipeline.Build) {
	command.Flags().BoolVar(&build.Full, "full", false, "rebuild the tables from the landed documents")
	command.Flags().BoolVar(&build.Prune, "prune", false, "drop your tables whose model is gone")
}

func newLinearizeCommand(a *app) *cobra.Command {
	var build pipeline.Build
	var dryRun bool
	command := &cobra.Command{
		Use:   "linearize [FLUX|TABLE...]",
		Short: "Bring the tables up to date, offline",
		Long: `Run the SQL models on the documents landed since they last ran, and check the
result. With no argument, all tables. A table that fails a blocking check is left
as it was (exit 4); a value that cannot be converted becomes NULL (exit 3).`,
		Example:           "  flux linearize\n  flux linearize R64 factures\n  flux linearize --full --models models\n  flux linearize --prune --dry-run",
		ValidArgsFunction: a.completeFluxOrTables,
		RunE: func(command *cobra.Command, args []string) error {
			build.Select, build.Publish = args, true
			if dryRun {
				return a.read(command.Context(), func(p pipeline.Pipeline, db *store.DB) error {
					preview, err := p.WouldLinearize(command.Context(), db, build)
					if preview.Models == nil {
						return err
					}
					return errors.Join(err, a.printPreview(preview))
				})
			}
			return a.write(command.Context(), func(p pipeline.Pipeline, db *store.DB) error {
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
	registerBuild(command, &build)
	command.Flags().BoolVar(&dryRun, "dry-run", false, "say what would be built and why, and write nothing")
	return command
}

func (a *app) warnGone(table string) {
	a.warnf("warning: %s is out of date, as its model is gone; `flux linearize --prune` drops it\n", table)
}

// warnGoneIn is for the tables that a user's statement names.
func (a *app) warnGoneIn(ctx context.Context, db *store.DB, sql string) error {
	gone, err := store.GoneTables(ctx, db)
	for _, table := range gone {
		if slices.ContainsFunc(sqltext.Tokens(sql), func(token sqltext.Token) bool { return token.Is(table, store.Ident(table)) }) {
			a.warnGone(table)
		}
	}
	return err
}

// printPreview leaves the inner tables to --json.
func (a *app) printPreview(preview linearize.Preview) error {
	if a.json {
		return a.printJSON(preview)
	}
	var rows [][]any
	for _, model := range preview.Models {
		action := "updated"
		if model.Rebuilt {
			action = "rebuilt"
		}
		if model.Schema != store.Staging {
			rows = append(rows, []any{model.Name, action, strings.Join(model.Reasons, "; ")})
		}
	}
	inner := len(preview.Models) - len(rows)
	for _, table := range preview.Pruned {
		rows = append(rows, []any{table, "dropped", "its model is gone"})
	}
	if len(rows)+inner == 0 {
		a.printf("Nothing would be built.\n")
		return nil
	}
	err := output.Table(a.Stdout, []string{"table", "would be", "why"}, rows)
	if inner > 0 {
		a.printf("And %s of flux_staging.\n", output.Count(inner, "table"))
	}
	return err
}

// printWarnings prints the failed checks that do not block, and the tables whose model is gone.
func (a *app) printWarnings(report linearize.Report) {
	for _, finding := range report.Findings {
		if !finding.Blocking {
			a.warnf("warning: %s\n", finding)
		}
		if !finding.Blocking && finding.Rows > int64(len(finding.Examples)) {
			a.warnf("hint: `%s` lists them all\n", finding.ListAll())
		}
	}
	for _, table := range report.Gone {
		a.warnGone(table)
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
	if len(report.Pruned) > 0 {
		a.printf("Dropped, as their model is gone: %s.\n", strings.Join(report.Pruned, ", "))
	}
	if len(rows)+len(report.Views)+len(report.Pruned) == 0 {
		a.printf("No table has changed.\n")
	}
	a.printSlowest(report)
}

// longBuild is in seconds of work, on all threads together.
const longBuild = 5

func (a *app) printSlowest(report linearize.Report) {
	var total float64
	var slowest []string
	for _, model := range report.Models {
		if total += model.Seconds; len(slowest) < 3 {
			slowest = append(slowest, fmt.Sprintf("%s %.1f s", model.Name, model.Seconds))
		}
	}
	if total >= longBuild {
		a.printf("The models took %.1f s of work, on %s. The slowest: %s.\n", total, output.Count(report.Threads, "thread"), strings.Join(slowest, ", "))
	}
}
