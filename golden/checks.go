package golden

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/textfile"
	"flux/linearize"
)

// failure is a check that a case expects to fail.
type failure struct {
	table, check string
}

func (f failure) is(finding linearize.Finding) bool {
	return f.table == finding.Table && f.check == oneLine(finding.Check)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// readFailures reads a <table>.fails file, which has a check to a line.
func readFailures(folder, table string) ([]failure, error) {
	path := expectedPath(folder, table, ".fails")
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var failures []failure
	for line := range strings.Lines(string(data)) {
		if check := oneLine(line); check != "" {
			failures = append(failures, failure{table, check})
		}
	}
	if len(failures) == 0 {
		return nil, fault.Usage.Errorf("%s: it names no check", path).
			Hint(`write a line for each check that must fail, as flux words it after "fail the check:"`)
	}
	return failures, nil
}

// expectsRows tells whether a case lists rows for a table. For a model of the kind check, those are its failures.
func expectsRows(folder, table string) (bool, error) {
	rows, err := readRows(expectedPath(folder, table, ".json"))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return len(rows) > 0, err
}

// judgeChecks returns the blocking failures that a case does not expect, and those that it expects in vain.
func (r runner) judgeChecks(folder string, expected []failure, findings []linearize.Finding) ([]Difference, error) {
	var differences []Difference
	for _, finding := range findings {
		if !finding.Blocking || slices.ContainsFunc(expected, func(f failure) bool { return f.is(finding) }) {
			continue
		}
		hasRows, err := expectsRows(folder, finding.Table)
		if err != nil {
			return nil, err
		}
		if isExpected := hasRows && r.models[finding.Table].Kind == "check"; !isExpected {
			differences = append(differences, Difference{Kind: "run", Actual: finding.String()})
		}
	}
	for _, f := range expected {
		if !slices.ContainsFunc(findings, f.is) {
			differences = append(differences, Difference{Kind: "check", Table: f.table, Expected: f.check})
		}
	}
	return differences, nil
}
