package cmd

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/month"
	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/read/query"
	"flux/internal/store"
)

type monthFlags struct {
	month.Request
	out                    rowFlags
	classes, close, reopen bool
	accept                 []string
	closing                int
}

func newMonthCommand(a *app) *cobra.Command {
	var flags monthFlags
	command := &cobra.Command{
		Use:   "month YYYY-MM [PDL...]",
		Short: "Print what to bill for a month, or close it",
		Long: `Print each contract's days, power, energy, network cost and taxes for a month, on the
grid that it is billed on. A period ends at a move, or a change of power, tariff,
calendar or meter. jour_debut is included and jour_fin is excluded. motif says why a
period is not ready to bill.

A workbook has the periods, a sheet of time classes and indexes for each grid, the
open points, and what is still to bill from earlier months.

--close records the contracts that are ready, and new or changed, under the month's
next number, and prints those alone. What it adds is in the table ecritures. Whatever
changes a closed month is there too, with no number, until the month is closed again.`,
		Example: `  flux month 2026-04
  flux month 2026-04 09100000000001 --classes --grid distributor
  flux month 2026-04 --close -o april.xlsx
  flux month 2026-04 09100000000001 --close --accept estimé
  flux month 2026-04 --closing 1 -o april.xlsx`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if err := flags.read(a, command, args); err != nil {
				return err
			}
			switch {
			case flags.close:
				return a.amend(ctx, func(p pipeline.Pipeline, db *store.DB) error { return a.closeMonth(ctx, p, db, flags) })
			case flags.reopen:
				return a.amend(ctx, func(p pipeline.Pipeline, db *store.DB) error { return a.reopenMonth(ctx, p, db, flags.Request) })
			}
			return untilPipeCloses(func() error {
				return a.readTables(ctx, func(_ pipeline.Pipeline, db *store.DB) error {
					if err := cmp.Or(flags.CheckContract(ctx, db), a.nameUnknownMeters(ctx, db, flags.Meters)); err != nil {
						return err
					}
					if command.Flags().Changed("closing") {
						return a.printClosing(ctx, db, flags)
					}
					return a.printMonth(ctx, db, flags)
				})
			})
		},
	}
	flags.out.register(command)
	registerClasses(command, &flags.classes, &flags.Grid)
	command.Flags().StringVar(&flags.Contract, "contract", "", "only this contract, a `REF` of the column contrat")
	command.Flags().BoolVar(&flags.close, "close", false, "record what is ready, and new or changed, as billed")
	command.Flags().StringSliceVar(&flags.accept, "accept", nil, "with --close, also take what has only these doubts: `MOTIF,...` or all")
	command.Flags().IntVar(&flags.closing, "closing", 0, "print closing number `N` as it was")
	command.Flags().BoolVar(&flags.reopen, "reopen", false, "cancel the month's last closing")
	command.MarkFlagsMutuallyExclusive("close", "closing", "reopen")
	for _, other := range []string{"contract", "output", "classes", "grid"} {
		command.MarkFlagsMutuallyExclusive("reopen", other)
	}
	_ = command.RegisterFlagCompletionFunc("accept", cobra.FixedCompletions(month.Motifs(), cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (f *monthFlags) read(a *app, command *cobra.Command, args []string) (err error) {
	if f.First, err = month.Parse(args[0]); err != nil {
		return err
	}
	if f.accept, err = month.ParseMotifs(f.accept); err != nil {
		return err
	}
	f.Meters, f.Contract = args[1:], strings.TrimSpace(f.Contract)
	switch given := command.Flags().Changed; {
	case given("accept") && !f.close:
		return fault.Usage.Errorf("--accept is for a closing").Hint("add --close")
	case given("contract") && f.Contract == "":
		return fault.Usage.Errorf("--contract is empty").Hint("leave it out for all the contracts")
	case f.reopen && len(f.Meters) > 0:
		return fault.Usage.Errorf("--reopen cancels a whole closing, and takes no PDL").Hint("leave them out")
	}
	return cmp.Or(f.out.check(a), query.CheckPDL(f.Meters...))
}

func (a *app) closeMonth(ctx context.Context, p pipeline.Pipeline, db *store.DB, flags monthFlags) error {
	if err := a.nameUnknownMeters(ctx, db, flags.Meters); err != nil {
		return err
	}
	var added month.Entries
	draft, err := p.CloseMonth(ctx, db, flags.Request, flags.accept, func(draft month.Draft) (err error) {
		if added, err = draft.SumAdded(ctx, db); err != nil {
			return err
		}
		return untilPipeCloses(func() error { return a.sendStatement(ctx, db, draft.Statement, flags) })
	})
	if draft.Closing == nil || err != nil && fault.ExitCode(err) != int(fault.Rejected) {
		return err
	}
	switch {
	case draft.IsEmpty() && a.json:
		a.printf("[]\n")
	case !draft.IsEmpty() && !a.quiet:
		a.warnf("Closed %s: closing %d takes %s (%d new, %d changed), and adds %s.\n", flags.Name(), draft.Closing.Number,
			output.Count(draft.New+draft.Changed, "contract"), draft.New, draft.Changed, added)
	}
	if draft.LeftOpen > 0 {
		a.warnf("Left open: %s. `flux month %s` says why; once they are ready, close again, or --accept their doubts.\n",
			output.Count(draft.LeftOpen, "contract"), flags.Name())
	}
	switch {
	case draft.IsEmpty() && !draft.WasClosed:
		return fault.Finding.Errorf("%s was not closed, as no contract is ready", flags.Name()).
			Hint("`flux month %s` lists its periods, which come from C15 and C12, and their doubts", flags.Name())
	case draft.IsEmpty():
		a.warnf("Nothing to add to %s, so no closing is made and no file is written.\n", flags.Name())
	}
	return err
}

func (a *app) reopenMonth(ctx context.Context, p pipeline.Pipeline, db *store.DB, request month.Request) error {
	cancelled, err := p.ReopenMonth(ctx, db, request)
	if err != nil {
		return err
	}
	added, err := cancelled.SumAdded(ctx, db)
	switch {
	case err != nil:
		return err
	case a.json:
		return a.printJSON(struct {
			Month  string `json:"mois"`
			Number int    `json:"numero"`
		}{request.Name(), cancelled.Closing.Number})
	case !a.quiet:
		a.printf("Cancelled closing %d of %s, which had added %s.\nIf your billing system has pulled it, take it back there too.\n",
			cancelled.Closing.Number, request.Name(), added)
	}
	return nil
}
