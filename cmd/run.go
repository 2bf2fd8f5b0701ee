package cmd

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/internal/unattended"
	"flux/lander"
)

type runFlags struct {
	land  landFlags
	build pipeline.Build
	watch bool
}

// runReport is the result of run. A step that was not reached is null.
type runReport struct {
	unattended.Run
	pipeline.Result
}

func newRunCommand(a *app) *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "run [SOURCE...]",
		Short: "Land what is new, then bring the tables up to date",
		Long: `Do what ` + "`flux land`, then `flux linearize`" + ` do. The tables are brought up to date
even if an archive is rejected or a source is down.

A SOURCE is sftp://user@host:port/path, file:///path, a folder, a file, a source
named in flux.yaml, or eco2mix. With none, the configured sources are used.
Days are those of publication; for eco2mix, those of the figures, and yesterday
by default. A range includes its first day and excludes its last.

With --watch, run now, then on each family's schedule and whenever a file is
dropped in a local source, until SIGTERM or Ctrl-C. The database is released
between runs, and each run is a line of JSON on stdout.`,
		Example: `  flux run
  flux run sftp://supplier@sftp.example.com/drop --flux R64,C15
  flux run eco2mix --since 2026-01-01 --until 2026-02-01
  flux run --watch --audit`,
		RunE: func(command *cobra.Command, args []string) error {
			if flags.watch {
				return a.watch(command.Context(), args, flags)
			}
			report, err := a.run(command.Context(), unattended.Job{Trigger: unattended.ByCommand, Sources: args}, flags, io.Discard)
			if a.json {
				err = errors.Join(err, a.printJSON(report))
			}
			return err
		},
	}
	flags.land.register(command)
	registerBuild(command, &flags.build)
	command.Flags().BoolVar(&flags.build.Audit, "audit", false, "then audit, and exit 4 if a finding needs a person")
	command.MarkFlagsMutuallyExclusive("audit", "dry-run")
	command.Flags().BoolVar(&flags.watch, "watch", false, "keep running, on the schedules of flux.yaml and when files are dropped")
	for _, once := range []string{"dry-run", "full", "day", "until", "ignore", "unignore"} {
		command.MarkFlagsMutuallyExclusive("watch", once)
	}
	return command
}

// run lands and linearizes once, records the run, and tells log and the alerts.
func (a *app) run(ctx context.Context, job unattended.Job, flags runFlags, log io.Writer) (runReport, error) {
	report := newRunReport(job)
	if len(flags.land.flux) == 0 {
		flags.land.flux = job.Flux
	}
	flags.land.except, flags.build.Publish = job.Except, true
	recorded := flags.land.dryRun
	p, alerts, err := a.alertedPipeline()
	if err == nil {
		report.DB = p.DB
		err = a.openToLand(ctx, p, job.Sources, flags.land, func(db *store.DB, what lander.Options) (err error) {
			report.Result, err = p.Run(ctx, db, what, flags.build)
			report.Count(*report.Land)
			a.printSelection(what, err)
			a.printRun(report.Result, err)
			err = errors.Join(report.Err(), err)
			if ctx.Err() != nil {
				err = fault.Failed.Errorf("interrupted").Hint("finished work is kept; the next run completes it")
			}
			if flags.land.dryRun {
				return err
			}
			report.Finish(err)
			recorded = true
			return errors.Join(err, report.Record(ctx, db))
		})
	}
	expected := report.ExitCode
	if report.Finish(err); !flags.land.dryRun && (!recorded || report.ExitCode != expected) { // it could not open, or not save
		_ = report.RecordBeside() // the alerts remain
	}
	if flags.land.dryRun || flags.watch && ctx.Err() != nil { // being asked to stop is no failure to wake anyone for
		alerts = settings.Alerts{}
	}
	a.tell(ctx, report, log, alerts)
	return report, err
}

func newRunReport(job unattended.Job) runReport {
	return runReport{Run: unattended.Run{StartedAt: time.Now().In(catalog.Paris()), Trigger: job.Trigger, Job: job.Name}}
}

// alertedPipeline gives whatever addresses can be read, even from settings that are wrong.
func (a *app) alertedPipeline() (pipeline.Pipeline, settings.Alerts, error) {
	p, err := a.pipeline()
	if err != nil {
		return p, settings.SalvageAlerts(a.flags), err
	}
	alerts, err := p.Alerts()
	return p, alerts, err
}

func (a *app) tell(ctx context.Context, report runReport, log io.Writer, alerts settings.Alerts) {
	for _, err := range fault.Split(report.Tell(ctx, log, alerts)) {
		a.warnf("warning: %s\n", err)
	}
}

// printRun leaves out the summary of a step that failed before it had done anything.
func (a *app) printRun(result pipeline.Result, err error) {
	if landed := *result.Land; !a.json && (err == nil || len(landed.Flux)+len(landed.Rejected) > 0) {
		a.printLanded(landed)
	}
	if built := result.Linearize; built != nil {
		a.printWarnings(*built)
		if !a.json && (err == nil || len(built.Tables) > 0) {
			a.printBuilt(*built)
		}
	}
	if result.Audit != nil && !a.json {
		a.printFindings(result.Audit.Findings, true)
	}
}

// watch refuses at once what every run would refuse. Each run reads the
// settings again, so that a new key needs no restart.
func (a *app) watch(ctx context.Context, args []string, flags runFlags) error {
	p, alerts, err := a.alertedPipeline()
	if err == nil {
		var opts lander.Options
		if opts, err = flags.land.options(p.Settings, args); err == nil {
			err = opts.Check()
		}
	}
	if err != nil {
		report := newRunReport(unattended.Job{Trigger: unattended.ByStart})
		report.Finish(err)
		a.tell(ctx, report, io.Discard, alerts)
		return err
	}
	a.json = true // no summary between the lines of the log
	return unattended.Watch(ctx, p.Settings, args, func(job unattended.Job) error {
		_, err := a.run(ctx, job, flags, a.Stdout)
		return err
	})
}
