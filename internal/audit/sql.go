package audit

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed sql
var files embed.FS

func query(name string) string {
	text, err := files.ReadFile("sql/" + name + ".sql")
	if err != nil {
		panic(err) // the files are embedded
	}
	return string(text)
}

// onLedger returns a query that can read the sequence models by name. It runs
// their SQL itself, so that gaps show even before `flux linearize` has.
func (a *auditor) onLedger(name string) string {
	var with strings.Builder
	with.WriteString("with archives as (from flux_private.archives), deliveries as (from flux_private.deliveries)")
	for _, model := range []string{"stg_sequence_numbers", "stg_sequence_gaps", "stg_incomplete_deliveries", "stg_unknown_names"} {
		fmt.Fprintf(&with, ", %s as (%s)", model, a.Models[model])
	}
	return with.String() + " from (" + query(name) + ")"
}
