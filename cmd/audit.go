package cmd

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/read/audit"
	"flux/internal/store"
)

func newAuditCommand(a *app) *cobra.Command {
	var since, asOf string
	var ack []string
	command := &cobra.Command{
		Use:   "audit",
		Short: "List what needs a person: gaps, rejects, silences, anomalies",
		Long: `List missing and rejected archives, incomplete deliveries, flux that have gone
quiet, anomalies in readings and invoices, failed checks, and elements that are
new to a flux. Exit 4 if any needs a person; notes alone exit 0. Each finding
is printed after its id, which stays the same from one audit to the next.

Silence is measured up to now if archives have been fetched as they came out,
and otherwise up to the newest one. The output says which.`,
		Example: "  flux audit\n  flux audit --ack 3f9a61c0\n  flux audit --json | jq '.findings[].gap // empty'",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			first, sinceErr := publicationDay("--since", since)
			reference, asOfErr := publicationDay("--as-of", asOf)
			if err := errors.Join(sinceErr, asOfErr); err != nil {
				return err
			}
			opts := audit.Options{Now: time.Now(), Since: first, AsOf: reference}
			if len(ack) > 0 {
				return a.acknowledge(command.Context(), opts, ack)
			}
			return a.read(command.Context(), func(p pipeline.Pipeline, db *store.DB) error {
				report, err := p.Audit(command.Context(), db, opts)
				switch {
				case err != nil:
					return err
				case a.json:
					return errors.Join(a.printJSON(report), report.Err())
				}
				a.printAudit(report)
				return report.Err()
			})
		},
	}
	command.Flags().StringSliceVar(&ack, "ack", nil, "settle the finding with this `ID`: it becomes a note")
	command.Flags().StringVar(&since, "since", "", "leave out findings dated before this `DAY`")
	command.Flags().StringVar(&asOf, "as-of", "", "measure silence up to this `DAY`")
	return command
}

func (a *app) acknowledge(ctx context.Context, opts audit.Options, ids []string) error {
	return a.amend(ctx, func(p pipeline.Pipeline, db *store.DB) error {
		report, err := p.Audit(ctx, db, opts)
		if err == nil {
			report.Findings, err = audit.Acknowledge(ctx, db, report, ids)
		}
		switch {
		case err != nil:
			return err
		case a.json:
			return a.printJSON(report)
		case !a.quiet:
			a.printFindings(report.Findings, false)
		}
		return nil
	})
}

func (a *app) printAudit(report audit.Report) {
	a.printFindings(report.Findings, true)
	if a.quiet {
		return
	}
	a.printFindings(report.Findings, false)
	if report.Err() == nil {
		a.printf("Nothing needs a person.\n")
	}
	if report.AsOf != nil {
		basis := map[string]string{"now": "today", "given": "as asked", "newest_archive": "the newest archive's day, since none was fetched as it came out"}
		a.printf("Silence was measured up to %s, %s.\n", report.AsOf.Format(time.DateOnly), basis[report.Basis])
	}
}

// printFindings prints a section for each type: a few findings, then what to do.
func (a *app) printFindings(findings []audit.Finding, needPerson bool) {
	const shown = 10
	var types []string
	sections := map[string][]audit.Finding{}
	for _, f := range findings {
		if f.NeedsPerson != needPerson {
			continue
		}
		if sections[f.Type] == nil {
			types = append(types, f.Type)
		}
		sections[f.Type] = append(sections[f.Type], f)
	}
	for _, kind := range types {
		section := sections[kind]
		if !needPerson {
			a.printf("Note: ")
		}
		a.printf("%s (%d)\n", section[0].Title(), len(section))
		var steps []string
		for i, f := range section {
			if i < shown {
				detail := strings.ReplaceAll(f.Detail, "\n", "\n          ")
				if f.Acknowledged {
					detail += " (acknowledged)"
				}
				a.printf("  %s  %s\n", f.ID, detail)
			}
			if i < shown && f.Next != "" && !slices.Contains(steps, f.Next) {
				steps = append(steps, f.Next)
			}
		}
		if len(section) > shown {
			a.printf("  and %s, which --json lists\n", output.Count(len(section)-shown, "other"))
		}
		for _, step := range steps {
			a.printf("  → %s\n", step)
		}
		a.printf("\n")
	}
}
