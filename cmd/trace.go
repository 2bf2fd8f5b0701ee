package cmd

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/read/tables"
	"flux/internal/read/trace"
	"flux/internal/store"
	"flux/linearize"
)

var fourteenDigits = regexp.MustCompile(`^\d{14}$`)

func newTraceCommand(a *app) *cobra.Command {
	var (
		raw  bool
		days dayBounds
	)
	command := &cobra.Command{
		Use:   "trace PDL|FILE",
		Short: "Show a meter's history, or where a document came from",
		Long: `For a PDL, list its contract events, cases, readings and invoices in time order,
each with its document. Daily series take one line a month, unless --from or --to
is given.

FILE is the name of an archive or of a member, or the first 6 or more characters of
a row's _document_id. It shows every delivery, and the tables built from that flux.`,
		Example: `  flux trace 09100000000001
  flux trace 09100000000001 --from 2025-01-01 --to 2025-01-08
  flux trace 3f9a61c07b2e
  flux trace 3f9a61c07b2e --raw | jq .`,
		Args: oneArgument("a PDL, a file's name or a document's id"),
		RunE: func(command *cobra.Command, args []string) error {
			ctx, name := command.Context(), strings.TrimSpace(args[0])
			if err := days.check(); err != nil {
				return err
			}
			return untilPipeCloses(func() error {
				return a.read(ctx, func(_ pipeline.Pipeline, db *store.DB) error {
					origin, err := trace.Find(ctx, db, name)
					switch {
					case fault.ExitCode(err) == int(fault.Usage) && fourteenDigits.MatchString(name):
						if raw {
							return fault.Usage.Errorf("--raw needs a document, and %s is a PDL", name).Hint("`flux trace %s` lists its documents", name)
						}
						return a.traceMeter(ctx, db, name, days)
					case err != nil:
						return err
					case days.given():
						return fault.Usage.Errorf("--from and --to are for a PDL, and %s is a file", name).Hint("leave them out")
					case raw:
						return a.printRaw(ctx, db, name, origin)
					default:
						return a.printOrigin(origin)
					}
				})
			})
		},
	}
	command.Flags().BoolVar(&raw, "raw", false, "print the document as it landed, a JSON value for each document or slice; or an unread archive as it came")
	days.register(command)
	return command
}

func (a *app) traceMeter(ctx context.Context, db *store.DB, pdl string, days dayBounds) error {
	if err := db.NeedTables(linearize.Release()); err != nil {
		return err
	}
	events, err := trace.Timeline(ctx, db, pdl, days.from, days.to)
	switch {
	case err != nil:
		return err
	case len(events) == 0 && !days.given():
		return tables.UnknownMeter(pdl)
	case a.json:
		return a.printJSON(events)
	}
	rows := make([][]any, len(events))
	for i, e := range events {
		if e.Count > 1 {
			e.Summary += fmt.Sprintf(" (last of %d)", e.Count)
		}
		rows[i] = []any{e.Date, strings.TrimPrefix(e.Source, "flux_"), e.DocumentID[:12], e.Summary}
	}
	if err := output.Table(a.Stdout, []string{"Paris time", "flux", "document", "what"}, rows); err != nil || a.quiet {
		return err
	}
	if days.given() {
		a.warnf("%s %s.\n", output.Count(len(events), "line"), days)
	} else if slices.ContainsFunc(events, func(e trace.Event) bool { return e.Count > 1 }) {
		a.warnf("Daily series show their last day in each month; --from and --to list every day.\n")
	}
	return nil
}

func (a *app) printRaw(ctx context.Context, db *store.DB, name string, origin trace.Origin) error {
	if i := slices.IndexFunc(origin.Archives, func(a trace.Archive) bool { return a.Kept != nil }); i >= 0 {
		if !a.quiet {
			a.warnf("%s has not landed whole; these are its bytes, as it came.\n", name)
		}
		if isTerminal(a.Stdout) {
			return fault.Usage.Errorf("%s is not text", name).Hint("send the output to a file")
		}
		return store.WriteKept(ctx, db, *origin.Archives[i].Kept, a.Stdout)
	}
	if len(origin.Documents) == 0 {
		return fault.Failed.Errorf("no document has landed from %s", name).Hint("`flux trace %s` says why", name)
	}
	if len(origin.Documents) > 1 && !a.quiet {
		a.warnf("%s stands for %d documents, printed one after the other.\n", name, len(origin.Documents))
	}
	for _, document := range origin.Documents {
		if err := document.WriteRaw(ctx, db, a.Stdout); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) printOrigin(origin trace.Origin) error {
	if a.json {
		return a.printJSON(origin)
	}
	var lines [][]any
	add := func(label string, value any) { lines = append(lines, []any{label, value}) }
	for _, archive := range origin.Archives {
		add("", "")
		add("archive", archive.Name)
		add("location", archive.Location)
		add("status", archive.Status)
		add("seen", archive.SeenAt)
		if archive.Kept != nil {
			add("kept", "as it came; --raw gives it back")
		}
		if archive.Cause != nil {
			add("cause", fault.Local(*archive.Cause))
		}
		if archive.Hint != nil {
			add("hint", archive.Hint)
		}
	}
	for _, document := range origin.Documents {
		add("", "")
		add("document", document.ID)
		add("flux", document.Flux)
		add("entries", fmt.Sprint(document.Entries))
		add("tables", document.Tables)
		for _, detail := range document.Faults {
			add("bad value", detail)
		}
		for i, delivery := range document.Deliveries {
			add(fmt.Sprintf("delivery %d", i+1), delivery.Archive)
			add("  member", delivery.Member)
			add("  location", delivery.Location)
			add("  published", delivery.PublishedAt)
			add("  landed", delivery.LandedAt)
		}
	}
	return output.Table(a.Stdout, nil, lines[1:])
}
