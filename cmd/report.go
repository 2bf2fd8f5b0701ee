package cmd

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/read/report"
	"flux/internal/store"
)

func newReportCommand(a *app) *cobra.Command {
	var path, pdl string
	command := &cobra.Command{
		Use:   "report -o FILE.html",
		Short: "Write a page of charts about the portfolio, or one meter",
		Long: `Write one HTML file that works offline. For the portfolio: deliveries and their
gaps, meters supplied, monthly consumption, invoices and anomalies. With --pdl:
that meter's daily consumption, load curve, peaks and contract events.

The charts cover the last thirteen calendar months of data.`,
		Example: "  flux report -o portfolio.html\n  flux report --pdl 09100000000001 -o meter.html",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx := command.Context()
			if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
				return fault.Usage.Errorf("%s: the report is an HTML page", path).Hint("end the name with .html")
			}
			err := a.readTables(ctx, func(p pipeline.Pipeline, db *store.DB) error {
				return aside.File{Path: path, Database: db.Path}.Write(func(file *os.File) error {
					if command.Flags().Changed("pdl") {
						return report.Meter(ctx, db, strings.TrimSpace(pdl), file)
					}
					known, err := p.Known(ctx)
					if err != nil {
						return err
					}
					return report.Portfolio(ctx, db, known, file)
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
	command.Flags().StringVar(&pdl, "pdl", "", "report on the meter with this `PDL`")
	_ = command.MarkFlagRequired("output")
	_ = command.MarkFlagFilename("output", "html")
	return command
}
