package audit

import (
	"embed"

	"flux/internal/store"
)

//go:embed sql
var files embed.FS

func query(name string, models ...[2]string) string {
	text, err := files.ReadFile("sql/" + name + ".sql")
	if err != nil {
		panic(err) // the files are embedded
	}
	return store.OverLedger(string(text), models...)
}

// onLedger returns a query that can read the steps about deliveries by name.
// They need only the ledger, so gaps show even before `flux linearize`.
func onLedger(name string, models map[string]string) string {
	var steps [][2]string
	for _, step := range []string{"int_sequenced_archives", "int_sequence_numbers", "int_sequence_gaps", "int_incomplete_deliveries", "int_unknown_names"} {
		steps = append(steps, [2]string{step, models[step]})
	}
	return query(name, steps...)
}
