package cmd

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/read/export"
	"flux/internal/read/query"
	"flux/internal/store"
)

// formatFlag is the --format of the commands that print rows.
type formatFlag struct{ format output.Format }

func (f *formatFlag) register(command *cobra.Command) {
	command.Flags().Var(&f.format, "format", "table, csv, json or jsonl (default table)")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(output.Formats(), cobra.ShellCompDirectiveNoFileComp))
}

// resolve returns the format chosen by --format or --json.
func (f *formatFlag) resolve(a *app) (output.Format, error) {
	switch {
	case !a.json:
		return f.format, nil
	case f.format == "" || f.format == output.JSON:
		return output.JSON, nil
	default:
		return "", fault.Usage.Errorf("--json contradicts --format %s", f.format).Hint("keep one of them")
	}
}

// rowFlags say where a command's rows go: to the screen in a format, or to a file.
type rowFlags struct {
	formatFlag
	path   string
	french bool
	target export.Target
}

func (f *rowFlags) register(command *cobra.Command) {
	f.formatFlag.register(command)
	f.registerFile(command)
	command.MarkFlagsMutuallyExclusive("format", "output")
}

func (f *rowFlags) registerFile(command *cobra.Command) {
	command.Flags().StringVarP(&f.path, "output", "o", "", "the `FILE` to write: .xlsx, .csv or .parquet")
	command.Flags().BoolVar(&f.french, "csv-fr", false, "CSV for a French Excel: semicolons, decimal commas and a BOM")
	_ = command.MarkFlagFilename("output", "xlsx", "csv", "parquet")
}

func (f *rowFlags) check(a *app) (err error) {
	switch {
	case f.path != "":
		f.target, err = export.NewTarget(f.path, f.french)
	case f.french:
		err = fault.Usage.Errorf("--csv-fr is for a file").Hint("add -o FILE.csv")
	default:
		f.format, err = f.resolve(a)
	}
	return err
}

// send prints or writes the first result. A workbook takes the others as further sheets.
func (f *rowFlags) send(ctx context.Context, a *app, db *store.DB, results ...query.Select) error {
	if f.path == "" {
		return results[0].Print(ctx, db, a.Stdout, f.format)
	}
	result, err := f.target.Write(ctx, db, results...)
	if err != nil {
		return err
	}
	return a.printExported(result, "", dayBounds{})
}

// untilPipeCloses treats a reader that has seen enough, such as head, as a
// normal end. The signal would end the process before it has tidied up.
func untilPipeCloses(print func() error) error {
	closedOnWindows := []syscall.Errno{109, 232, 233}
	signal.Ignore(syscall.SIGPIPE)
	err := print()
	if number, _ := errors.AsType[syscall.Errno](err); number == syscall.EPIPE || runtime.GOOS == "windows" && slices.Contains(closedOnWindows, number) {
		return nil
	}
	return err
}

// oneArgument is cobra.ExactArgs(1), with a message that says what is wanted.
func oneArgument(wanted string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("expected %s, and got %s", wanted, output.Count(len(args), "argument"))
		}
		return nil
	}
}
