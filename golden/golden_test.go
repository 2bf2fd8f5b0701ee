package golden_test

import (
	"os"
	"path/filepath"
	"testing"

	"flux/golden"
)

func TestProjectCases(t *testing.T) {
	dir := "../testdata/golden"
	if testing.Short() {
		dir = casesOfGivenRows(t, dir)
	}
	cases, err := golden.Check(t.Context(), dir, golden.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, difference := range c.Differences {
			t.Errorf("%s: %s", c.Name, difference)
		}
	}
}

// casesOfGivenRows copies the cases that test a model from a few rows.
func casesOfGivenRows(t *testing.T, dir string) string {
	t.Helper()
	copies := t.TempDir()
	given, _ := filepath.Glob(filepath.Join(dir, "*", "given")) // with none, Check fails
	for _, path := range given {
		folder := filepath.Dir(path)
		if err := os.CopyFS(filepath.Join(copies, filepath.Base(folder)), os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
	}
	return copies
}
