package cmd

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/output"
)

// dayBounds is an optional --from and --to. Each is a Paris midnight, or zero.
type dayBounds struct{ from, to time.Time }

func (b *dayBounds) register(command *cobra.Command) {
	into := func(day *time.Time) func(string) error {
		return func(text string) (err error) {
			for _, layout := range []string{time.DateOnly, "02/01/2006"} {
				if *day, err = time.ParseInLocation(layout, strings.TrimSpace(text), output.Paris()); err == nil {
					return nil
				}
			}
			return errors.New("write an existing day as YYYY-MM-DD")
		}
	}
	command.Flags().Func("from", "first `DAY`, included (YYYY-MM-DD)", into(&b.from))
	command.Flags().Func("to", "last `DAY`, excluded", into(&b.to))
}

func (b dayBounds) given() bool { return !b.from.IsZero() || !b.to.IsZero() }

func (b dayBounds) check() error {
	if b.to.IsZero() || b.to.After(b.from) {
		return nil
	}
	return fault.Usage.Errorf("no day lies %s", b).Hint("--to is excluded: for one day, give the day after it")
}

func (b dayBounds) String() string {
	var parts []string
	if !b.from.IsZero() {
		parts = append(parts, "from "+b.from.Format(time.DateOnly)+" (included)")
	}
	if !b.to.IsZero() {
		parts = append(parts, "up to "+b.to.Format(time.DateOnly)+" (excluded)")
	}
	return strings.Join(parts, " ")
}
