package cmd

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/read/audit"
	"flux/internal/store"
)

func newStatusCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show what has landed, per flux, and the latest runs",
		Long: `Show, per flux, the archives and documents that have landed, the rejects, the
newest delivery and the tables that are behind. It reads only the ledger, and
exits 0 whatever it shows: ` + "`flux audit`" + ` is the one that judges.`,
		Example: "  flux status\n  flux status --json | jq '.flux[] | select(.rejected > 0)'",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.read(command.Context(), func(p pipeline.Pipeline, db *store.DB) error {
				status, err := p.Status(command.Context(), db)
				switch {
				case err != nil:
					return err
				case a.json:
					return a.printJSON(status)
				}
				if err := a.printFlux(status); err != nil {
					return err
				}
				return a.printRuns(status.Runs)
			})
		},
	}
}

func (a *app) printFlux(status audit.Status) error {
	var rows [][]any
	var rejects, behind bool
	for _, flux := range status.Flux {
		tables := "up to date"
		switch n := len(flux.Behind); {
		case flux.Documents == 0:
			tables = "-"
		case !status.Linearized:
			tables, behind = "not built", true
		case n > 2:
			tables, behind = fmt.Sprintf("behind: %s and %d more", strings.Join(flux.Behind[:2], ", "), n-2), true
		case n > 0:
			tables, behind = "behind: "+strings.Join(flux.Behind, ", "), true
		}
		rejects = rejects || flux.Rejected > 0
		rows = append(rows, []any{flux.Code, flux.Archives, flux.Documents, flux.Rejected, flux.Ignored, flux.Newest, tables})
	}
	if len(rows) == 0 {
		a.printf("Nothing has landed yet.\n")
	} else if err := output.Table(a.Stdout, []string{"flux", "archives", "documents", "rejected", "ignored", "newest delivery", "tables"}, rows); err != nil {
		return err
	}
	if status.Unknown > 0 {
		a.printf("%s of no known flux.\n", output.Count(status.Unknown, "file"))
	}
	if rejects && !a.quiet {
		a.printf("`flux audit` names each reject and its cause.\n")
	}
	if behind && !a.quiet {
		a.printf("`flux linearize` brings the tables up to date.\n")
	}
	return nil
}

func (a *app) printRuns(runs []store.Run) error {
	if len(runs) == 0 {
		return nil
	}
	var rows [][]any
	for _, run := range runs {
		message, _, _ := strings.Cut(fault.Local(run.Message), "\n")
		rows = append(rows, []any{run.StartedAt, fmt.Sprintf("%.1f s", run.Seconds), run.Trigger, run.Archives, run.Rejected, run.ExitCode, fmt.Sprintf("%.200s", message)})
	}
	a.printf("\n")
	return output.Table(a.Stdout, []string{"run", "took", "trigger", "landed", "rejected", "exit", "failure"}, rows)
}
