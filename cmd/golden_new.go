package cmd

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"flux/golden"
	"flux/internal/anonymize"
	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/scratch"
	"flux/internal/store"
)

func newGoldenNewCommand(a *app) *cobra.Command {
	var pdl string
	command := &cobra.Command{
		Use:   "golden-new FILE|DOCUMENT_ID... DIR",
		Short: "Turn landed documents into an anonymous golden case",
		Long: `Write landed documents into DIR/input, and their rows into DIR/expected.
FILE is the name of an archive or of a member. DIR is the new case's folder.

Measures, amounts, dates and codes are kept. Every other value is replaced, in
the same way wherever it occurs, file names included. Read the case before you
share it: what was measured can itself say something of a household.`,
		Example: "  flux golden-new ENEDIS_R64_P_INDEX_M0000025_00001_20250418063001.zip cases/odd_index --pdl 09000000000017",
		Args:    cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			ctx, names, dir := command.Context(), args[:len(args)-1], args[len(args)-1]
			if entries, _ := os.ReadDir(dir); len(entries) > 0 {
				return fault.Usage.Errorf("%s is not empty", dir).Hint("name a new folder for the case, such as %s", filepath.Join(dir, "my_case"))
			}
			opts, err := a.goldenOptions(true)
			if err != nil {
				return err
			}
			err = a.read(ctx, func(p pipeline.Pipeline, db *store.DB) error {
				files, err := anonymize.Documents(ctx, db, p.Catalog(), names, pdl)
				if err != nil {
					return err
				}
				return writeInputs(filepath.Join(dir, "input"), files)
			})
			if err != nil {
				return err
			}
			cases, err := golden.Check(ctx, dir, opts)
			if err != nil {
				return err
			}
			if !cases[0].Passed {
				return a.printCases(cases, true)
			}
			return a.printNewCase(dir)
		},
	}
	command.Flags().StringVar(&pdl, "pdl", "", "keep only the entries of this `PDL`")
	return command
}

func writeInputs(dir string, files []anonymize.File) error {
	err := os.MkdirAll(dir, 0o750)
	for _, file := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, file.Name), file.Content, 0o600)
		}
	}
	if err != nil {
		return errors.Join(fault.Failed.Errorf("cannot write the case: %w", err).Hint("name a writable folder"), scratch.RemoveAll(dir))
	}
	return nil
}

func (a *app) printNewCase(dir string) error {
	var written struct {
		Files []string `json:"files"`
	}
	for _, half := range []string{"input", "expected"} {
		entries, err := os.ReadDir(filepath.Join(dir, half))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			written.Files = append(written.Files, filepath.Join(dir, half, entry.Name()))
		}
	}
	if a.json {
		return a.printJSON(written)
	}
	for _, file := range written.Files {
		a.printf("%s\n", file)
	}
	if !a.quiet {
		a.warnf("The expected rows are what the models give today: correct those that are wrong.\n")
	}
	return nil
}
