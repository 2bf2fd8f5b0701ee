package tables_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"flux/internal/read/tables"
	"flux/internal/store"
	"flux/linearize"
)

var update = flag.Bool("update", false, "rewrite docs/tables.md")

const (
	page         = "../../../docs/tables.md"
	introduction = "# Tables\n\n" +
		"The typed tables of `flux_enedis`. `flux tables TABLE` prints the same, and the database holds it as comments.\n" +
		"`go test ./internal/read/tables -update` writes this page from the models; edit those instead.\n\n"
)

func TestPageMatchesTheModels(t *testing.T) {
	db, err := store.Open(t.Context(), store.Options{Path: filepath.Join(t.TempDir(), "flux.duckdb")})
	check(t, err)
	defer func() { check(t, db.Close()) }()
	_, err = linearize.Run(t.Context(), db, linearize.Options{})
	check(t, err)
	all, err := tables.All(t.Context(), db)
	check(t, err)
	var described []tables.Description
	for _, table := range all {
		if table.Schema == "flux_enedis" {
			d, err := tables.Describe(t.Context(), db, table.Name)
			check(t, err)
			described = append(described, d)
		}
	}

	want := markdown(described)
	if *update {
		check(t, os.WriteFile(page, []byte(want), 0o644))
	}
	got, err := os.ReadFile(page)
	check(t, err)
	if strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("docs/tables.md is stale: run `go test ./internal/read/tables -update`")
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// markdown explains once a column that is the same in three tables or more.
func markdown(described []tables.Description) string {
	uses, common := map[tables.Column]int{}, map[string]tables.Column{}
	for _, d := range described {
		for _, c := range d.Columns {
			if uses[c]++; uses[c] >= 3 && uses[c] > uses[common[c.Name]] {
				common[c.Name] = c
			}
		}
	}
	var index, body strings.Builder
	var glossary []tables.Column
	for _, d := range described {
		fmt.Fprintf(&index, "| [%s](#%[1]s) | %s |\n", d.Name, escape(d.Grain()))
		fmt.Fprintf(&body, "\n## %s\n\n%s\n\n", d.Name, escape(d.Comment))
		var own []tables.Column
		var shared []string
		for _, c := range d.Columns {
			if common[c.Name] != c {
				own = append(own, c)
				continue
			}
			if shared = append(shared, c.Name); !slices.Contains(glossary, c) {
				glossary = append(glossary, c)
			}
		}
		if len(d.Key) > 0 {
			fmt.Fprintf(&body, "- Key: %s\n", code(d.Key))
		}
		if len(shared) > 0 {
			fmt.Fprintf(&body, "- [Common columns](#common-columns): %s\n", code(shared))
		}
		body.WriteString(columnTable(own))
	}
	slices.SortFunc(glossary, func(a, b tables.Column) int { return strings.Compare(a.Name, b.Name) })
	text := introduction + "| table | grain |\n|---|---|\n" + index.String() + "\n## Common columns\n" + columnTable(glossary) + body.String()
	return strings.ReplaceAll(text, "\n\n\n", "\n\n")
}

// columnTable gives one line to the columns that differ only by their names.
func columnTable(columns []tables.Column) string {
	if len(columns) == 0 {
		return ""
	}
	names := map[[2]string][]string{}
	for _, c := range columns {
		names[[2]string{c.Type, c.Comment}] = append(names[[2]string{c.Type, c.Comment}], c.Name)
	}
	text := "\n| column | type | meaning |\n|---|---|---|\n"
	for _, c := range columns {
		if alike := names[[2]string{c.Type, c.Comment}]; alike[0] == c.Name {
			text += fmt.Sprintf("| %s | %s | %s |\n", code(alike), c.Type, escape(c.Comment))
		}
	}
	return text
}

func code(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

func escape(text string) string {
	return strings.NewReplacer("|", `\|`, "*", `\*`, "<", "&lt;").Replace(text)
}
