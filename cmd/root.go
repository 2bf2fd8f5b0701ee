// Package cmd is the command line: each command parses, calls a package and prints.
package cmd

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"flux/internal/fault"
)

const rootHelp = `flux pulls Enedis's encrypted archives, lands each document in DuckDB, and
builds typed tables from them.

Exit codes (where several apply: 2, 5, 1, 4, 3):
  0  done
  1  could not do the job
  2  wrong usage or settings
  3  some input was rejected; the rest is stored
  4  a check found something
  5  another process holds the database`

// Streams are those of a command.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run runs a command line, without the program's name, and returns its exit code.
func Run(ctx context.Context, args []string, streams Streams) int {
	a := &app{Streams: streams}
	root := newRoot(a)
	root.SetArgs(append([]string{}, args...))
	root.SetOut(streams.Stdout)
	root.SetErr(streams.Stderr)
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(flux completion bash)"
	completion.RunE = func(command *cobra.Command, _ []string) error { return command.Help() } // or cobra accepts any shell
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err != nil && !a.started:
		err = fault.Usage.Errorf("%w", err).Hint("see `%s --help`", command.CommandPath())
	case err != nil && ctx.Err() != nil:
		err = fault.Failed.Errorf("interrupted").Hint("finished work is kept; run again to complete it")
	}
	a.printErrors(err)
	return fault.ExitCode(err)
}

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:           "flux",
		Short:         "From Enedis's encrypted drops to typed DuckDB tables",
		Long:          rootHelp,
		Example:       "  flux demo\n  flux run sftp://supplier@sftp.example.com/drop",
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
			a.started = err == nil
			return err
		},
	}
	flags := root.PersistentFlags()
	flags.StringVar(&a.flags.DB, "db", "", "database `PATH` (default flux.duckdb)")
	flags.StringVar(&a.flags.Config, "config", "", "settings `PATH` (default flux.yaml if present)")
	flags.StringVar(&a.flags.EnvFile, "env-file", "", "secrets `PATH` (default .env if present)")
	flags.StringVar(&a.flags.MemoryLimit, "memory-limit", "", "DuckDB's working memory, a `SIZE` such as 512MB (default 400MB to write, 600MB to read)")
	flags.StringVar(&a.flags.Models, "models", "", "`DIR` of your own SQL models")
	flags.StringVar(&a.flags.Wait, "wait", "", "how long to wait for a process that holds the database, a `TIME` such as 30s (default 10m for flux, 20s for another)")
	flags.BoolVar(&a.json, "json", false, "print the result as JSON")
	flags.BoolVar(&a.quiet, "quiet", false, "print no progress and no summary, only results and problems")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Start:", newDemoCommand(a), newInitCommand(a), newDoctorCommand(a), newImportCommand(a))
	group("Load:", newRunCommand(a), newLandCommand(a), newLinearizeCommand(a))
	group("Check:", newStatusCommand(a), newAuditCommand(a), newGoldenCheckCommand(a), newGoldenNewCommand(a))
	group("Bill:", newMonthCommand(a))
	group("Read:", newTablesCommand(a), newQueryCommand(a), newConsoCommand(a), newExportCommand(a), newTraceCommand(a), newReportCommand(a))
	group("Keep:", newBackupCommand(a), newForgetCommand(a))
	root.AddCommand(newVersionCommand(a), newShardCommand(a))
	return root
}
