package linearize

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"flux/internal/sqltext"
	"flux/internal/store"
)

func builtinPlan(t *testing.T) (*plan, *store.DB) {
	t.Helper()
	db, err := store.Open(t.Context(), store.Options{Path: filepath.Join(t.TempDir(), "flux.duckdb")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	p, err := newPlan(t.Context(), db, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p, db
}

func TestNoLineOfSQLPasses120Columns(t *testing.T) {
	files := 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ".sql" {
			return err
		}
		text, err := os.ReadFile(path)
		for i, line := range strings.Split(string(text), "\n") {
			if utf8.RuneCountInString(line) > 120 {
				t.Errorf("%s:%d is too long", path, i+1)
			}
		}
		files++
		return err
	})
	if err != nil || files < len(builtin().models) {
		t.Errorf("read %d files: %v", files, err)
	}
}

// The engine finds the inputs of a built-in model without parsing it.
func TestInputsAreThoseThatTheParserFinds(t *testing.T) {
	p, db := builtinPlan(t)
	for _, n := range p.nodes {
		found, err := references(t.Context(), db, new(n.Model))
		if err != nil {
			t.Fatal(err)
		}
		for _, ref := range found {
			if !slices.Contains(n.inputs, ref.name) {
				t.Errorf("%s reads %q, which is not among its inputs", n.Name, ref.name)
			}
		}
		for i, token := range n.tokens { // given to a macro by name
			if i > 1 && n.tokens[i-1].Text == "(" && Macros()[n.tokens[i-2].Text] != nil && p.byName[token.Text] != nil && n.tokens[i+1].Text == ")" && !slices.Contains(n.inputs, token.Text) {
				t.Errorf("%s passes %s, which is not among its inputs", n.Name, token.Text)
			}
		}
	}
}

func TestModelsKeepToTheirLayer(t *testing.T) {
	p, _ := builtinPlan(t)
	for _, n := range p.nodes {
		staged := strings.Contains(n.path, "/staging/")
		if staged != strings.HasPrefix(n.Name, "stg_") || strings.Contains(n.path, "/intermediate/") != strings.HasPrefix(n.Name, "int_") {
			t.Errorf("%s is not named after its layer", n.path)
		}
		if staged != (len(n.rawInputs()) > 0) || staged && len(n.parents) > 0 {
			t.Errorf("%s reads %v: staging models read documents and nothing else, and only they do", n.Name, n.inputs)
		}
		if n.Doc == "" {
			t.Errorf("%s does not say what a row is", n.Name)
		}
	}
}

// Another client runs a view with its own DuckDB, in its own time zone.
func TestViewsOnlySelectStoredRows(t *testing.T) {
	p, _ := builtinPlan(t)
	for _, model := range builtin().models {
		n := p.byName[model.Name]
		if model.Kind == kindView && n.Kind != kindView {
			t.Errorf("%s calls a macro", n.Name)
		}
		if strings.HasPrefix(n.Name, "flux_") && !n.isStored() {
			t.Errorf("%s is not a table", n.Name)
		}
		for _, token := range sqltext.Tokens(n.bound(nil)) {
			if n.Kind == kindView && slices.Contains([]string{"over", "timezone", "date", "timestamptz", "strftime", "date_trunc", "lambda"}, token.Text) {
				t.Errorf("the view %s uses %s", n.Name, token.Text)
			}
		}
	}
}

// The key of a view is checked in the tables behind it.
func TestInheritedKeysRestOnCheckedOnes(t *testing.T) {
	p, _ := builtinPlan(t)
	for _, n := range p.nodes {
		if n.schema == store.Enedis && n.Kind == kindView && len(n.rules) > 0 {
			t.Errorf("%s has checks, which a stored table should have", n.Name)
		}
		for _, table := range n.tables {
			if n.keyInherited && len(table.Key) == 0 && !table.parses() {
				t.Errorf("%s inherits its key from %s, which has none", n.Name, table.Name)
			}
		}
	}
}

func TestChangedMacroReachesOnlyItsCallers(t *testing.T) {
	before, _ := builtinPlan(t)
	macro := Macros()["c12_power"]
	original := macro.Plain
	macro.Plain += "+ 0"
	defer func() { macro.Plain = original }()
	after, _ := builtinPlan(t)
	var changed []string
	for _, n := range after.nodes {
		if n.fingerprint != before.byName[n.Name].fingerprint {
			changed = append(changed, n.Name)
		}
	}
	if !slices.Equal(changed, []string{"flux_c12"}) {
		t.Errorf("changed: %v", changed)
	}
}
