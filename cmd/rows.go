package cmd

import (
	"errors"
	"fmt"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/output"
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

// untilPipeCloses treats a reader that has seen enough, such as head, as a
// normal end. The signal would end the process before it has tidied up.
func untilPipeCloses(print func() error) error {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // Windows's
	signal.Ignore(syscall.SIGPIPE)
	err := print()
	if errors.Is(err, syscall.EPIPE) || (runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))) {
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
