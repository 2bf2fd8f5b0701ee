package cmd

import (
	"os"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"flux/internal/pipeline"
	"flux/internal/store"
)

func newBackupCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Write a compact copy of the database, and verify it",
		Long: `Read the whole database, write a compact copy, read that back and compare the two.
FILE is replaced only by a copy that has passed, so a damaged database never takes
the place of a good backup. To restore it, copy it over the database.`,
		Example: "  flux backup backups/flux-$(date +%F).duckdb",
		Args:    oneArgument("the file to write"),
		RunE: func(command *cobra.Command, args []string) error {
			return a.read(command.Context(), func(_ pipeline.Pipeline, db *store.DB) error {
				if err := db.Backup(command.Context(), args[0]); err != nil {
					return err
				}
				info, err := os.Stat(args[0])
				switch {
				case err != nil:
					return err
				case a.json:
					return a.printJSON(struct {
						File  string `json:"file"`
						Bytes int64  `json:"bytes"`
					}{args[0], info.Size()})
				case !a.quiet:
					a.printf("Wrote %s (%s), and read it back whole.\n", args[0], humanize.Bytes(uint64(info.Size())))
				}
				return nil
			})
		},
	}
}
