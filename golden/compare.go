package golden

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"flux/internal/store"
)

// Difference is one way in which a case fails.
type Difference struct {
	// Kind is value, missing_row, extra_row, type, missing_column,
	// missing_table, check if one that should fail does not, or run if the input
	// did not get as far as the tables.
	Kind     string `json:"kind"`
	Table    string `json:"table"`
	Row      int    `json:"row"` // position in the expected file, from 1; 0 if there is none
	Key      string `json:"key"` // the row's, as column=value pairs
	Column   string `json:"column"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
}

func (d Difference) String() string {
	switch d.Kind {
	case "value":
		return fmt.Sprintf("%s [%s] %s: expected %s, actual %s", d.Table, d.Key, d.Column, d.Expected, d.Actual)
	case "missing_row":
		return fmt.Sprintf("%s [%s] is missing: %s", d.Table, d.Key, d.Expected)
	case "extra_row":
		return fmt.Sprintf("%s [%s] is an extra row: %s", d.Table, d.Key, d.Actual)
	case "type":
		return fmt.Sprintf("%s, %s: expected type %s, actual %s", d.Table, d.Column, d.Expected, d.Actual)
	case "missing_column":
		return fmt.Sprintf("%s, %s: expected, but not among the columns compared", d.Table, d.Column)
	case "check":
		return fmt.Sprintf("%s: expected to fail, but no row fails a check worded: %s", d.Table, d.Expected)
	case "missing_table":
		return d.Table + ": no such table"
	}
	return d.Actual
}

func compare(ctx context.Context, db *store.DB, folder, table string, key []string) (differences []Difference, notCovered []string, err error) {
	expected, err := readRows(expectedPath(folder, table, ".json"))
	if err != nil {
		return nil, nil, err
	}
	listed, err := readColumns(expectedPath(folder, table, ".columns"))
	if err != nil {
		return nil, nil, err
	}
	qualified, columns, err := describe(ctx, db, table)
	if err != nil || len(columns) == 0 {
		return []Difference{{Kind: "missing_table", Table: table}}, nil, err
	}

	compared := public(columns)
	wanted := map[string]bool{}
	if listed != nil {
		for _, c := range compared {
			if find(listed, c.name) == nil {
				notCovered = append(notCovered, table+"."+c.name)
			}
		}
		compared = nil
		for _, c := range listed {
			wanted[c.name] = true
			if actual := find(columns, c.name); actual != nil {
				compared = append(compared, *actual)
				if !strings.EqualFold(actual.sqlType, c.sqlType) {
					differences = append(differences, Difference{Kind: "type", Table: table, Column: c.name, Expected: c.sqlType, Actual: actual.sqlType})
				}
			}
		}
	}
	for _, r := range expected {
		for name := range r {
			// A column that exists but is not compared may still be written down.
			wanted[name] = wanted[name] || find(columns, name) == nil && !strings.HasPrefix(name, "_")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[name] && find(compared, name) == nil {
			differences = append(differences, Difference{Kind: "missing_column", Table: table, Column: name})
		}
	}
	if len(compared) == 0 {
		return differences, notCovered, nil
	}
	naming := namingColumns(columns, key)
	uncompared := slices.DeleteFunc(slices.Clone(naming), func(c column) bool { return find(compared, c.name) != nil })
	actual, err := actualRows(ctx, db, qualified, slices.Concat(compared, uncompared))
	return append(differences, matcher{table, compared, naming}.differences(expected, actual)...), notCovered, err
}

func find(columns []column, name string) *column {
	if i := slices.IndexFunc(columns, func(c column) bool { return c.name == name }); i >= 0 {
		return &columns[i]
	}
	return nil
}
