package golden_test

import (
	"testing"

	"flux/golden"
)

func TestProjectCases(t *testing.T) {
	cases, err := golden.Check(t.Context(), "../testdata/golden", golden.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, difference := range c.Differences {
			t.Errorf("%s: %s", c.Name, difference)
		}
	}
}
