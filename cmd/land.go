package cmd

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
)

func newLandCommand(a *app) *cobra.Command {
	var flags landFlags
	command := &cobra.Command{
		Use:   "land [SOURCE...]",
		Short: "Fetch, decrypt, unzip and store what is new",
		Long: `Fetch, decrypt, unzip and store what is new.

A SOURCE is sftp://user@host:port/path, file:///path, a folder, a file, a source
named in flux.yaml, or eco2mix. With none, the configured sources are used.

An archive's sound members land. One that is rejected, in whole or in part, is named
and tried again on each run, until it lands or --ignore sets it aside. If it is
Enedis's, it is also kept in the database, and lands from there once it can.

Days are those of publication. A range includes its first day and excludes its last.`,
		Example: `  flux land sftp://supplier@sftp.example.com/drop
  flux land ~/Downloads --flux R64,C15 --since 2026-01-01 --until 2026-02-01
  flux land --ignore ENEDIS_R64_P_INDEX_M0000025_00001_20250418063001.zip`,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			p, err := a.pipeline()
			if err != nil {
				return err
			}
			return a.openToLand(ctx, p, args, flags, func(db *store.DB, what lander.Options) error {
				report, err := p.Land(ctx, db, what)
				a.printSelection(what, err)
				if !what.DryRun {
					err = errors.Join(err, p.Upgrade(ctx, db))
				}
				switch {
				case err != nil && len(report.Flux)+len(report.Rejected) == 0:
				case a.json:
					err = errors.Join(err, a.printJSON(report))
				default:
					a.printLanded(report)
				}
				return errors.Join(report.Err(), err)
			})
		},
	}
	flags.register(command)
	_ = command.RegisterFlagCompletionFunc("flux", a.completeFlux) // the flag exists
	return command
}

// landFlags are the flags of land, which run takes too.
type landFlags struct {
	flux, ignore, unignore, except []string
	since, until, day              string
	dryRun                         bool
}

func (f *landFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringSliceVar(&f.flux, "flux", nil, "land only these flux, a `LIST` such as R64,C15")
	flags.StringVar(&f.since, "since", "", "first `DAY` of publication, included")
	flags.StringVar(&f.until, "until", "", "`DAY` of publication at which to stop, excluded")
	flags.StringVar(&f.day, "day", "", "one `DAY` of publication")
	flags.BoolVar(&f.dryRun, "dry-run", false, "list what would be fetched, and change nothing")
	flags.StringArrayVar(&f.ignore, "ignore", nil, "set a rejected `ARCHIVE` aside, so that it no longer fails the run")
	flags.StringArrayVar(&f.unignore, "unignore", nil, "try again an `ARCHIVE` that was set aside")
	command.MarkFlagsMutuallyExclusive("day", "since")
	command.MarkFlagsMutuallyExclusive("day", "until")
	command.MarkFlagsMutuallyExclusive("dry-run", "ignore")
	command.MarkFlagsMutuallyExclusive("dry-run", "unignore")
}

// options checks the flags and resolves the sources.
func (f landFlags) options(s *settings.Settings, args []string) (lander.Options, error) {
	opts := lander.Options{Catalog: s.Catalog(), Limits: s.Limits, Flux: f.flux, Ignore: f.ignore, Unignore: f.unignore, Except: f.except, DryRun: f.dryRun}
	since, sinceErr := publicationDay("--since", f.since)
	until, untilErr := publicationDay("--until", f.until)
	day, dayErr := publicationDay("--day", f.day)
	if err := errors.Join(sinceErr, untilErr, dayErr); err != nil {
		return opts, err
	}
	if !day.IsZero() {
		since, until = day, day.AddDate(0, 0, 1)
	}
	if !until.IsZero() && !since.Before(until) {
		return opts, fault.Usage.Errorf("--since %s --until %s holds no day", f.since, f.until).
			Hint("--until is excluded; for a single day, use --day")
	}
	opts.Since, opts.Until = since, until

	var err error
	opts.Sources, err = s.Sources(args)
	if len(args) == 0 && len(f.ignore)+len(f.unignore) > 0 && errors.Is(err, settings.ErrNoSource) {
		err = nil // the ledger alone is to change
	}
	return opts, err
}

func publicationDay(flag, text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, "02/01/2006"} {
		if day, err := time.ParseInLocation(layout, text, catalog.Paris()); err == nil {
			return day, nil
		}
	}
	return time.Time{}, fault.Usage.Errorf("%s %s: not a day", flag, text).Hint("write it as 2026-01-31")
}

// openToLand is write, except that neither a mistake on the command line nor a
// dry run creates a database. In a dry run with none, do gets a nil one.
func (a *app) openToLand(ctx context.Context, p pipeline.Pipeline, args []string, flags landFlags, do func(*store.DB, lander.Options) error) error {
	what, err := flags.options(p.Settings, args)
	if err == nil {
		err = what.Check()
	}
	if err != nil {
		return err
	}
	if _, err := os.Stat(p.DB); flags.dryRun && errors.Is(err, fs.ErrNotExist) {
		return do(nil, what)
	}
	return a.with(ctx, p, flags.dryRun, func(db *store.DB) error { return do(db, what) })
}

// printSelection recalls what was asked for.
func (a *app) printSelection(what lander.Options, err error) {
	if a.quiet || a.json {
		return
	}
	var bounds []string
	if !what.Since.IsZero() {
		bounds = append(bounds, "from "+what.Since.Format(time.DateOnly)+" included")
	}
	if !what.Until.IsZero() {
		bounds = append(bounds, "until "+what.Until.Format(time.DateOnly)+" excluded")
	}
	if len(bounds) > 0 {
		a.printf("Published %s.\n", strings.Join(bounds, ", "))
	}
	if err == nil && len(what.Sources) == 0 {
		a.printf("Set aside: %d. To be tried again: %d.\n", len(what.Ignore), len(what.Unignore))
	}
}

// printLanded prints the summary. Rejects are left to Report.Err.
func (a *app) printLanded(report lander.Report) {
	for _, location := range report.Pending {
		a.printf("%s\n", location)
	}
	if a.bar.clear(); a.quiet {
		return
	}
	var rows [][]any
	archives := 0
	for _, c := range report.Flux {
		archives += c.Archives
		rows = append(rows, []any{c.Flux, c.Archives, c.Documents, c.Duplicates, humanize.Bytes(uint64(c.Bytes))})
	}
	var totals []string
	switch {
	case report.DryRun:
		totals = append(totals, "Would fetch "+output.Count(archives, "file"))
	case archives == 0 && len(report.Rejected) == 0:
		totals = append(totals, "Nothing new")
	default:
		if len(rows) > 0 {
			_ = output.Table(a.Stdout, []string{"flux", "archives", "documents", "duplicates", "fetched"}, rows)
		}
		totals = append(totals, "Landed "+output.Count(archives, "archive"))
	}
	for _, other := range []struct {
		n    int
		what string
	}{
		{len(report.Rejected), "rejected"}, {report.Unchanged, "already landed"}, {report.NotSelected, "not selected"},
		{len(report.Ignored), "ignored"}, {len(report.Unknown), "of no known flux"},
	} {
		if other.n > 0 {
			totals = append(totals, humanize.Comma(int64(other.n))+" "+other.what)
		}
	}
	a.printf("%s.\n", strings.Join(totals, "; "))

	var left []string
	for _, name := range report.Ignored {
		left = append(left, "ignored: "+name)
	}
	for _, file := range report.Unknown {
		left = append(left, "left out: "+file.Name+" ("+file.Cause+")")
	}
	const listed = 20
	for i, line := range left {
		if i == listed && !report.DryRun {
			a.printf("  and %d more, which --json lists\n", len(left)-listed)
			break
		}
		a.printf("  %s\n", line)
	}
}
