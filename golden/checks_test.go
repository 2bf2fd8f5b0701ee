package golden

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"flux/linearize"
)

func TestACaseCanExpectACheckToFail(t *testing.T) {
	if testing.Short() {
		t.Skip("builds every table once more")
	}
	models := []linearize.File{
		{Path: "sites.sql", SQL: "-- One row per meter.\nselect '' as pdl, 0 as kva where false"},
		{Path: "powers.sql", SQL: "-- One row per meter.\n--\n-- key: pdl\n-- require: kva > 0\n-- warn: kva <= 36\nselect pdl, kva from sites"},
		{Path: "odd_powers.sql", SQL: "-- No power is of 7 kVA.\n--\n-- kind: check\nselect pdl from sites where kva = 7"},
	}
	cases := []struct{ path, sites, file, expected, difference string }{
		{"a/required", "A,0", "powers.fails", "kva  > 0\r\n", ""},
		{"a/warned", "A,40\nA,6", "powers.fails", "kva <= 36\n(pdl) is unique\n", ""},
		{"a/another", "A,0\nB,40", "powers.fails", "kva <= 36", "powers: 1 row(s) fail the check: kva > 0"},
		{"a/sound", "A,6", "powers.fails", "kva > 0", "powers: expected to fail, but no row fails a check worded: kva > 0"},
		{"b/found", "A,7\nB,6", "odd_powers.json", `[{"pdl": "A"}]`, ""},
		{"b/unexpected", "A,7", "odd_powers.json", `[]`, "odd_powers: 1 row(s) fail the check"},
		{"b/sound", "A,6", "odd_powers.json", `[{"pdl": "A"}]`, "odd_powers [pdl=A] is missing"},
	}
	t.Chdir(t.TempDir())
	for _, c := range cases {
		for name, content := range map[string]string{"given/sites.csv": "pdl,kva\n" + c.sites + "\n", "expected/" + c.file: c.expected} {
			path := filepath.Join(c.path, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(content), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
	}
	results, err := CheckAll(t.Context(), []string{"a", "b", "./b/found"}, Options{User: models})
	if err != nil || len(results) != len(cases) {
		t.Fatalf("got %d cases of %d: %v", len(results), len(cases), err)
	}
	for _, c := range cases {
		name := filepath.Base(c.path)
		if name == "sound" { // there are two
			name = filepath.FromSlash(c.path)
		}
		i := slices.IndexFunc(results, func(result Case) bool { return result.Name == name })
		if i < 0 {
			t.Fatalf("no case is named %s", name)
		}
		if got := fmt.Sprint(results[i].Differences); results[i].Passed != (c.difference == "") || !strings.Contains(got, c.difference) {
			t.Errorf("%s: got %s, want %q", c.path, got, c.difference)
		}
	}
}

func TestRowsArePairedAndNamedByTheirKey(t *testing.T) {
	columns := []column{{"a", "INTEGER"}, {"b", "INTEGER"}, {"c", "INTEGER"}, {"pdl", "VARCHAR"}, {"_entry", "INTEGER"}}
	var expected, actual []row
	err := errors.Join(
		json.Unmarshal([]byte(`[{"pdl": "X", "a": 1, "b": 1}, {"pdl": "Y", "a": 2, "b": 2}]`), &expected),
		json.Unmarshal([]byte(`[{"pdl": "X", "a": 2, "b": 2}, {"pdl": "Y", "a": 1, "b": 1}]`), &actual))
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"pdl":        "t [pdl=X] a: expected 1, actual 2",
		"":           "t [a=1 b=1] pdl: expected \"X\", actual \"Y\"",
		"_entry pdl": "t [a=1 b=1 pdl=X] pdl: expected \"X\", actual \"Y\"",
	} {
		got := matcher{"t", public(columns), namingColumns(columns, strings.Fields(key))}.differences(expected, actual)
		if got[0].String() != want {
			t.Errorf("with the key %q: got %s, want %s", key, got[0], want)
		}
	}
}
