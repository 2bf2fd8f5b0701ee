package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"flux/golden"
	"flux/internal/fault"
	"flux/internal/settings"
)

func newGoldenCheckCommand(a *app) *cobra.Command {
	var update bool
	command := &cobra.Command{
		Use:   "golden-check [DIR...]",
		Short: "Compare cases with their expected rows",
		Long: `Run each case in an empty temporary database, and compare its tables with the
expected rows. A DIR is a case or a folder of cases (default testdata/golden).
Exits 4 on any difference.

  DIR/<case>/input/*                   anything that land accepts
  DIR/<case>/expected/<table>.json     an array of rows; a key left out is NULL
  DIR/<case>/expected/<table>.columns  optional: the columns to compare, with their types
  DIR/<case>/expected/<table>.fails    optional: the checks that must fail, one to a line`,
		Example: "  flux golden-check\n  flux golden-check cases/moves cases/prices --models models",
		RunE: func(command *cobra.Command, dirs []string) error {
			if len(dirs) == 0 {
				dirs = []string{"testdata/golden"}
			}
			opts, err := a.goldenOptions(update)
			if err != nil {
				return err
			}
			cases, err := golden.CheckAll(command.Context(), dirs, opts)
			if err != nil {
				return err
			}
			return a.printCases(cases, update)
		},
	}
	command.Flags().BoolVar(&update, "update", false, "write the actual rows as the expected ones; review them before you commit")
	return command
}

func (a *app) goldenOptions(update bool) (golden.Options, error) {
	s, err := settings.Load(a.flags)
	return golden.Options{Update: update, Settings: s}, err
}

func (a *app) printCases(cases []golden.Case, updated bool) error {
	const shown = 30
	failed := 0
	for _, c := range cases {
		verdict := "ok"
		switch {
		case !c.Passed:
			verdict = "FAIL"
			failed++
		case updated:
			verdict = "updated"
		}
		if a.json || a.quiet && c.Passed {
			continue
		}
		a.printf("%-4s %s\n", verdict, c.Name)
		for _, difference := range c.Differences[:min(len(c.Differences), shown)] {
			a.printf("     %s\n", difference)
		}
		if more := len(c.Differences) - shown; more > 0 {
			a.printf("     and %d more, which --json lists\n", more)
		}
		if n := len(c.NotCovered); n > 4 {
			a.printf("     not covered: %s and %d more, which --json lists\n", strings.Join(c.NotCovered[:3], ", "), n-3)
		} else if n > 0 {
			a.printf("     not covered: %s\n", strings.Join(c.NotCovered, ", "))
		}
	}
	if a.json {
		if err := a.printJSON(cases); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fault.Finding.Errorf("%d of %d cases differ", failed, len(cases)).
			Hint("mend the model or the expected rows; --update accepts the actual ones")
	}
	return nil
}
