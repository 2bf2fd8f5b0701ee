package cmd

import (
	"context"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/read/tables"
	"flux/internal/store"
	"flux/linearize"
)

func newTablesCommand(a *app) *cobra.Command {
	var source bool
	command := &cobra.Command{
		Use:   "tables [TABLE]",
		Short: "List the tables, or describe one",
		Long: `List the tables and what a row of each is. With a name, give that table's key,
inputs and columns. Views are not run, so their rows are not counted.`,
		Example:           "  flux tables\n  flux tables mesures_index\n  flux tables factures --sql > models/mes_factures.sql",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: firstOnly(a.completeTables),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if source {
				return a.printModelSource(ctx, args)
			}
			return untilPipeCloses(func() error {
				return a.read(ctx, func(_ pipeline.Pipeline, db *store.DB) error {
					if len(args) == 0 {
						entries, err := tables.List(ctx, db)
						if err != nil {
							return err
						}
						return a.printTableList(entries)
					}
					description, err := tables.Describe(ctx, db, args[0])
					if err != nil {
						return err
					}
					return a.printTableDescription(description)
				})
			})
		},
	}
	command.Flags().BoolVar(&source, "sql", false, "print the table's model, to start one of your own from")
	return command
}

func (a *app) printTableList(entries []tables.Entry) error {
	if a.json {
		return a.printJSON(entries)
	}
	rows := make([][]any, len(entries))
	for i, entry := range entries {
		var count any = "view"
		if entry.Rows != nil {
			count = entry.Rows
		}
		rows[i] = []any{entry.Name, count, entry.Grain()}
	}
	return output.Table(a.Stdout, []string{"table", "rows", "grain"}, rows)
}

func (a *app) printTableDescription(d tables.Description) error {
	if a.json {
		return a.printJSON(d)
	}
	facts := [][]any{{"table", d.Schema + "." + d.Name}, {"about", d.Comment}, {"rows", "a view, computed when read"}}
	if d.Rows != nil {
		facts[2][1] = humanize.Comma(*d.Rows)
	}
	for i, list := range [][]string{d.Key, d.Inputs, d.Flux} {
		if len(list) > 0 {
			facts = append(facts, []any{[]string{"key", "inputs", "flux"}[i], list})
		}
	}
	if err := output.Table(a.Stdout, nil, facts); err != nil {
		return err
	}
	a.printf("\n")
	columns := make([][]any, len(d.Columns))
	for i, c := range d.Columns {
		columns[i] = []any{c.Name, c.Type, c.Comment}
	}
	return output.Table(a.Stdout, []string{"column", "type", "meaning"}, columns)
}

// printModelSource needs no database: the models are in the program.
func (a *app) printModelSource(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return fault.Usage.Errorf("--sql needs a table").Hint("for example `flux tables factures --sql`")
	}
	p, err := a.pipeline()
	if err != nil {
		return err
	}
	own, err := p.Models(ctx, nil)
	if err != nil {
		return err
	}
	models, _ := linearize.Models(own.User) // the shell has already made the empty file of `--sql > models/new.sql`
	name := strings.ToLower(args[0][strings.LastIndex(args[0], ".")+1:])
	var names []string
	for _, model := range models {
		switch {
		case model.Name != name:
			names = append(names, model.Name)
		case a.json:
			return a.printJSON(map[string]string{"name": model.Name, "sql": model.SQL})
		default:
			a.printf("%s", model.SQL)
			return nil
		}
	}
	if strings.HasPrefix(name, "raw_") {
		return fault.Usage.Errorf("%s has no model: it holds documents as they landed", name).Hint("`flux tables` lists the tables built from them")
	}
	return tables.Unknown(args[0], names)
}
