package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/settings"
	"flux/internal/store"
	"flux/internal/tables"
)

// completeTables offers the names of the database's tables.
func (a *app) completeTables(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	_ = a.read(command.Context(), func(_ *settings.Settings, db *store.DB) error {
		all, err := tables.All(command.Context(), db)
		for _, t := range all {
			if t.Schema != tables.Staging && strings.HasPrefix(t.Name, typed) {
				names = append(names, cobra.CompletionWithDesc(t.Name, t.Grain()))
			}
		}
		return err
	})
	return names, cobra.ShellCompDirectiveNoFileComp
}

// firstOnly completes a command's first argument, and offers nothing after it.
func firstOnly(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(command, args, typed)
	}
}
