package cmd

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"flux/internal/store"
)

type version struct {
	Commit   string `json:"commit"`
	Modified bool   `json:"modified"` // built from a checkout with uncommitted changes
	DuckDB   string `json:"duckdb"`
	Format   int    `json:"format"`
	Platform string `json:"platform"`
}

func newVersionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the commit, DuckDB's version and the database format",
		Example: "  flux version --json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			engine, err := store.EngineVersion(command.Context())
			if err != nil {
				return err
			}
			v := version{Commit: "unknown", DuckDB: engine, Format: store.FormatVersion(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
			if build, ok := debug.ReadBuildInfo(); ok {
				for _, setting := range build.Settings {
					switch setting.Key {
					case "vcs.revision":
						v.Commit = setting.Value
					case "vcs.modified":
						v.Modified = setting.Value == "true"
					}
				}
			}
			if a.json {
				return a.printJSON(v)
			}
			if v.Modified {
				v.Commit += " (modified)"
			}
			a.printf("commit    %s\nDuckDB    %s\nformat    %d\nplatform  %s\n", v.Commit, v.DuckDB, v.Format, v.Platform)
			return nil
		},
	}
}
