package cmd

import (
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/forget"
	"flux/internal/output"
)

func newForgetCommand(a *app) *cobra.Command {
	var (
		request forget.Request
		before  string
		yes     bool
	)
	command := &cobra.Command{
		Use:   "forget [FILE | --pdl PDL | --before DAY]",
		Short: "Withdraw a file, or erase a meter or old measures",
		Long: `List what would go and, with --yes, remove it from the documents, the tables, the
file itself and the published copy. The same archives do not bring it back.

  FILE                an archive, a member or a document's id. What it had replaced comes
                      back, and naming the file to ` + "`flux run`" + ` restores it
  --pdl               all of a meter
  --pdl and --before  a former occupant: the meter's measures before DAY, and its contracts
                      that were over by then
  --before            every meter's measures before DAY. Contracts stay

DAY itself is kept. Invoices are accounting records: only FILE removes one.
It needs room for two more copies of the database, and takes longer than a first run.`,
		Example: "  flux forget wrong_export.csv --yes\n  flux forget --pdl 09100000000001 --before 2026-03-14\n  flux forget --before 2023-01-01 --yes",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			given := command.Flags().Changed
			if request.Before, err = publicationDay("--before", before); err != nil {
				return err
			}
			switch {
			case given("pdl") && !fourteenDigits.MatchString(request.PDL), request.PDL == "00000000000000":
				return fault.Usage.Errorf("--pdl %s: not a PDL", request.PDL).Hint("give its 14 digits")
			case given("before") && before == "", (len(args) == 1 && args[0] != "") == (given("pdl") || given("before")):
				return fault.Usage.Errorf("say what to forget: a file, or else --pdl, --before or both").Hint("see `flux forget --help`")
			case request.Before.After(time.Now()):
				return fault.Usage.Errorf("--before %s: this day has not come, so every measure would go", before).Hint("check its year")
			case len(args) == 1 && fourteenDigits.MatchString(strings.ReplaceAll(args[0], " ", "")):
				return fault.Usage.Errorf("%s is a meter's number, not a file", args[0]).Hint("`flux forget --pdl %s` erases that meter", strings.ReplaceAll(args[0], " ", ""))
			case len(args) == 1:
				request.File = args[0]
			}
			p, err := a.pipeline()
			if err != nil {
				return err
			}
			do := p.WouldForget
			if _, err := os.Stat(p.DB); yes && err == nil {
				do = p.Forget
				a.noteUnused(p)
			}
			report, err := do(command.Context(), request)
			if err != nil && !report.Done {
				return err
			}
			return errors.Join(err, a.printForgotten(report))
		},
	}
	command.Flags().StringVar(&request.PDL, "pdl", "", "erase this meter, a `PDL`")
	command.Flags().StringVar(&before, "before", "", "erase only what is before this `DAY`")
	command.Flags().BoolVar(&yes, "yes", false, "do it")
	return command
}

func (a *app) printForgotten(report forget.Report) error {
	if a.bar.clear(); a.json {
		return a.printJSON(report)
	}
	var rows [][]any
	for _, removal := range report.Removals {
		rows = append(rows, []any{removal.What, removal.Documents, removal.Values})
	}
	if len(rows) > 0 {
		if err := output.Table(a.Stdout, []string{"from", "documents", "entries"}, rows); err != nil {
			return err
		}
	}
	for _, line := range report.Kept {
		a.printf("%s\n", line)
	}
	for _, table := range report.Emptied {
		a.printf("Your table %s loses all its rows, as its model was not given; `flux linearize --models DIR` builds it again.\n", table)
	}
	switch {
	case len(rows) == 0:
		a.printf("Nothing to forget.\n")
	case report.Done:
		a.printf("Forgotten. Earlier backups and exports still hold it.\n")
	default:
		a.printf("Nothing has changed: add --yes to remove this.\n")
	}
	return nil
}
