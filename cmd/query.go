package cmd

import (
	"github.com/spf13/cobra"

	"flux/internal/pipeline"
	"flux/internal/read/query"
	"flux/internal/store"
	"flux/internal/textfile"
)

func newQueryCommand(a *app) *cobra.Command {
	var format formatFlag
	command := &cobra.Command{
		Use:   "query SQL|TABLE",
		Short: "Print a table, or the result of a SELECT",
		Long: `Print a table, or the result of one SELECT in DuckDB's dialect. With -, the SQL
is read from standard input. The database is only read. EXPLAIN before it prints
the plan, and EXPLAIN ANALYZE runs it and prints where the time went.

Table names need no schema. Instants are printed in RFC 3339 with the Paris
offset. On a terminal the table is fitted to the width; piped, nothing is cut.`,
		Example: `  flux query factures
  flux query "select pdl, count(*) from releves group by pdl" --format csv
  flux query - --json < monthly.sql`,
		Args:              oneArgument("one table, or one statement in quotes"),
		ValidArgsFunction: firstOnly(a.completeTables),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			chosen, err := format.resolve(a)
			if err != nil {
				return err
			}
			text, err := a.statement(args[0])
			if err != nil {
				return err
			}
			return untilPipeCloses(func() error {
				return a.readAny(ctx, func(_ pipeline.Pipeline, db *store.DB) error {
					explain, text := query.CutExplain(text)
					selected, err := query.Parse(ctx, db, text)
					if err != nil {
						return err
					}
					if err := a.warnGoneIn(ctx, db, text); err != nil {
						return err
					}
					if explain != "" {
						return selected.PrintPlan(ctx, db, explain, a.Stdout, chosen)
					}
					return selected.Print(ctx, db, a.Stdout, chosen)
				})
			})
		},
	}
	format.register(command)
	return command
}

// statement returns the argument, or standard input if it is "-".
func (a *app) statement(argument string) (string, error) {
	if argument != "-" {
		return argument, nil
	}
	text, err := textfile.ReadAll(a.Stdin)
	return string(text), err
}
