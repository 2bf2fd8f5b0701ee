package cmd

import (
	"github.com/spf13/cobra"

	"flux/internal/settings"
)

func newInitCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "init",
		Short:   "Write a commented flux.yaml and a .env template",
		Long:    "Write flux.yaml, and a .env that only you can read. A file that exists is left as it is.",
		Example: "  flux init\n  flux init --config etc/flux.yaml --env-file etc/flux.env",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			files, err := settings.Init(a.flags)
			switch {
			case err != nil:
				return err
			case a.json:
				return a.printJSON(files)
			case a.quiet:
				return nil
			}
			for _, file := range files {
				if file.Written {
					a.printf("Wrote %s.\n", file.Path)
				} else {
					a.printf("Kept %s, which already exists.\n", file.Path)
				}
			}
			a.printf("Next: put the SFTP address and the keys in %s, then try them with `flux doctor`.\n", files[1].Path)
			return nil
		},
	}
}
