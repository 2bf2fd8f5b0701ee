package catalog

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheManualListsEveryFlux(t *testing.T) {
	page, err := os.ReadFile("../../docs/files.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range Builtin().Entries() {
		start := fmt.Sprintf("| `%s` | %s | %s |", e.Family, strings.Join(e.Codes, ", "), e.Label)
		_, rest, found := strings.Cut(string(page), start)
		if row, _, _ := strings.Cut(rest, "\n"); !found || strings.Contains(row, "| no |") == e.Tried {
			t.Errorf("docs/files.md needs a row that starts with %s and agrees with tried: %t", start, e.Tried)
		}
	}
}
