package cmd

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/read/export"
	"flux/internal/read/query"
	"flux/internal/store"
)

func newExportCommand(a *app) *cobra.Command {
	var (
		out  rowFlags
		pdls []string
		days dayBounds
	)
	command := &cobra.Command{
		Use:   "export SQL|TABLE -o FILE",
		Short: "Write a table or a query to an Excel, CSV or Parquet file",
		Long: `Write a table, or the result of one SELECT (- reads it from standard input), to a
.xlsx, .csv or .parquet file. For Excel prefer .xlsx: it alone keeps the leading
zero of a PDL. Rows beyond a sheet's limit go on to further sheets.

--from and --to apply to date_facture, date_evenement, date_releve, jour, jour_debut
or debut, the first that the result has, else to its first date column.`,
		Example: `  flux export lignes_facture --from 2026-03-01 --to 2026-04-01 -o march.xlsx
  flux export courbes --pdl 09000000000001 -o curve.parquet
  flux export "select * from factures where ecart <> 0" --csv-fr -o ecarts.csv`,
		Args:              oneArgument("one table, or one statement in quotes"),
		ValidArgsFunction: firstOnly(a.completeTables),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if err := cmp.Or(out.check(a), days.check()); err != nil {
				return err
			}
			text, err := a.statement(args[0])
			if err != nil {
				return err
			}
			return a.readAny(ctx, func(_ pipeline.Pipeline, db *store.DB) error {
				if err := a.warnGoneIn(ctx, db, text); err != nil {
					return err
				}
				selected, err := query.Parse(ctx, db, text)
				if err == nil && command.Flags().Changed("pdl") {
					selected, err = selected.ForMeters(pdls)
				}
				var dated string
				if err == nil && days.given() {
					selected, dated, err = selected.During(days.from, days.to)
				}
				if err != nil {
					return err
				}
				result, err := out.target.Write(ctx, db, selected)
				if err != nil {
					return err
				}
				if len(pdls) > 1 && result.Rows > 0 {
					absent, err := selected.Lacks(ctx, db, pdls)
					if err != nil {
						return err
					}
					if len(absent) > 0 {
						a.warnf("warning: %s has no row for %s\n", result.File, strings.Join(absent, ", "))
					}
				}
				return a.printExported(result, dated, days)
			})
		},
	}
	out.registerFile(command)
	command.Flags().StringSliceVar(&pdls, "pdl", nil, "keep only these meters: `PDL,...`")
	days.register(command)
	_ = command.MarkFlagRequired("output")
	return command
}

func (a *app) printExported(result export.Result, dated string, days dayBounds) error {
	if result.Rows == 0 {
		a.warnf("warning: no row matches, so %s has only the column names\n", result.File)
	}
	if result.Spread {
		a.warnf("warning: the rows exceed what one sheet holds, and are spread over %d\n", result.Sheets)
	}
	switch {
	case a.json:
		return a.printJSON(result)
	case a.quiet:
	case dated != "":
		a.printf("Wrote %s to %s, with %s %s.\n", output.Count(result.Rows, "row"), result.File, dated, days)
	default:
		a.printf("Wrote %s to %s.\n", output.Count(result.Rows, "row"), result.File)
	}
	return nil
}
