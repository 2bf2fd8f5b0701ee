package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"flux/internal/catalog"
	"flux/internal/pipeline"
	"flux/internal/read/tables"
	"flux/internal/settings"
	"flux/internal/store"
)

// completeTables offers the names of the database's tables.
func (a *app) completeTables(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	_ = a.read(command.Context(), func(_ pipeline.Pipeline, db *store.DB) error {
		all, err := tables.All(command.Context(), db)
		for _, t := range all {
			if t.Schema != store.Staging && strings.HasPrefix(t.Name, typed) {
				names = append(names, cobra.CompletionWithDesc(t.Name, t.Grain()))
			}
		}
		return err
	})
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeFlux offers the names of the flux, after the last comma of a list.
func (a *app) completeFlux(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	known := catalog.Builtin()
	if s, err := settings.Load(a.flags); err == nil {
		known = s.Catalog()
	}
	start := strings.LastIndex(typed, ",") + 1
	var names []string
	for _, entry := range known.Entries() {
		// The shell drops what does not begin with the letters as typed.
		if n := len(typed) - start; n <= len(entry.Family) && strings.EqualFold(entry.Family[:n], typed[start:]) {
			rest := entry.Family[n:]
			if word := typed[start:]; word == strings.ToUpper(word) {
				rest = strings.ToUpper(rest)
			}
			names = append(names, cobra.CompletionWithDesc(typed+rest, entry.Label))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeFluxOrTables offers both.
func (a *app) completeFluxOrTables(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	flux, _ := a.completeFlux(command, args, typed)
	names, directive := a.completeTables(command, args, typed)
	return append(flux, names...), directive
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
