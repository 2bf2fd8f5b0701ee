package cmd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/read/report"
	"flux/internal/store"
)

func newReportCommand(a *app) *cobra.Command {
	var (
		path  string
		scope report.Scope
		days  dayBounds
	)
	command := &cobra.Command{
		Use:   "report -o FILE.html",
		Short: "Write a page of charts about the portfolio, a meter or a contract",
		Long: `Write one HTML file that works offline, with the sections that have data.

For the portfolio: the month's readiness and euros, deliveries and their gaps,
monthly consumption, the meters ranked beside the year before, load curve, invoice
differences and anomalies. With --pdl: that meter's consumption, peaks, readings,
load curve and contract events. With --contract: the same for a customer, in French
and in plain words, with nothing of another occupant.

Without --from and --to, it covers the last thirteen calendar months of data.`,
		Example: "  flux report -o portfolio.html\n  flux report --pdl 09100000000001 -o meter.html\n  flux report --contract 700000001 --from 2026-04-01 --to 2026-07-01 -o customer.html",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
				return fault.Usage.Errorf("%s: the report is an HTML page", path).Hint("end the name with .html")
			}
			if err := days.check(); err != nil {
				return err
			}
			scope.PDL, scope.Contract, scope.From, scope.To = strings.TrimSpace(scope.PDL), strings.TrimSpace(scope.Contract), days.from, days.to
			if scope.Language = strings.ToLower(scope.Language); scope.Language != "" && !slices.Contains(report.Languages(), scope.Language) {
				return fault.Usage.Errorf("--lang %q: no page is in that language", scope.Language).Hint("choose %s", strings.Join(report.Languages(), " or "))
			}
			if given := command.Flags().Changed; given("pdl") && scope.PDL == "" || given("contract") && scope.Contract == "" {
				return fault.Usage.Errorf("--pdl or --contract is empty").Hint("leave it out for the portfolio's page")
			}
			err := a.readTables(ctx, func(p pipeline.Pipeline, db *store.DB) error {
				return aside.File{Path: path, Database: db.Path}.Write(func(file *os.File) error {
					known, err := p.Known(ctx)
					if err != nil {
						return err
					}
					return report.Write(ctx, db, known, scope, file)
				})
			})
			switch {
			case err != nil:
				return err
			case a.json:
				return a.printJSON(map[string]string{"file": path})
			case !a.quiet:
				a.printf("Wrote %s.\n", path)
			}
			return nil
		},
	}
	command.Flags().StringVarP(&path, "output", "o", "", "the `FILE` to write: .html")
	days.register(command)
	command.Flags().StringVar(&scope.Contract, "contract", "", "report on the contract with this `REF`")
	command.Flags().StringVar(&scope.PDL, "pdl", "", "report on the meter with this `PDL`")
	command.Flags().StringVar(&scope.Language, "lang", "", "the page's `LANGUAGE`: fr or en (default fr with --contract, else en)")
	_ = command.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(report.Languages(), cobra.ShellCompDirectiveNoFileComp))
	_ = command.MarkFlagRequired("output")
	_ = command.MarkFlagFilename("output", "html")
	return command
}
