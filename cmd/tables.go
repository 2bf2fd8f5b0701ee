package cmd

import (
	"cmp"
	"context"
	"slices"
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
					if err := db.DefineFor(ctx, args[0]); err != nil {
						return err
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
	command.Flags().BoolVar(&source, "sql", false, "print the table's model and the macros that it calls, to read or to start one of your own from")
	return command
}

// everyday has the tables that most questions start from.
var everyday = []string{"periodes", "periodes_par_classe", "couts", "ecritures", "regularisations", "controles_facture", "factures",
	"contrats", "consommations_jour", "consommations", "releves_ecartes", "courbes_demi_heure", "donnees_manquantes", "anomalies"}

var tableGroups = []string{"For everyday use", "In detail", "Yours", "As electricore has them", "Landed documents"}

func tableGroup(t tables.Table) int {
	switch {
	case t.Schema == "flux_raw":
		return 4
	case t.Schema != store.Enedis:
		return 2
	case linearize.IsCompatible(t.Name):
		return 3
	case slices.Contains(everyday, t.Name):
		return 0
	}
	return 1
}

func (a *app) printTableList(entries []tables.Entry) error {
	slices.SortStableFunc(entries, func(x, y tables.Entry) int {
		return cmp.Or(tableGroup(x.Table)-tableGroup(y.Table), slices.Index(everyday, x.Name)-slices.Index(everyday, y.Name))
	})
	if a.json {
		return a.printJSON(entries)
	}
	groups := make([][][]any, len(tableGroups))
	for _, entry := range entries {
		var count any = "view"
		if entry.Rows != nil {
			count = entry.Rows
		}
		groups[tableGroup(entry.Table)] = append(groups[tableGroup(entry.Table)], []any{entry.Name, count, entry.Grain()})
	}
	for i, rows := range groups {
		if len(rows) == 0 {
			continue
		}
		if i > 0 {
			a.printf("\n")
		}
		a.printf("%s:\n", tableGroups[i])
		if err := output.Table(a.Stdout, []string{"table", "rows", "grain"}, rows); err != nil {
			return err
		}
	}
	return nil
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
			return a.printJSON(map[string]string{"name": model.Name, "sql": model.WithMacros()})
		default:
			a.printf("%s", model.WithMacros())
			return nil
		}
	}
	if strings.HasPrefix(name, "raw_") {
		return fault.Usage.Errorf("%s has no model: it holds documents as they landed", name).Hint("`flux tables` lists the tables built from them")
	}
	return tables.Unknown(args[0], names)
}
