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
	// missing_table, or run if the input did not get as far as the tables.
	Kind     string `json:"kind"`
	Table    string `json:"table"`
	Row      int    `json:"row"` // position in the expected file, from 1; 0 if there is none
	Column   string `json:"column"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
}

func (d Difference) String() string {
	switch d.Kind {
	case "value":
		return fmt.Sprintf("%s, row %d, %s: expected %s, actual %s", d.Table, d.Row, d.Column, d.Expected, d.Actual)
	case "missing_row":
		return fmt.Sprintf("%s, row %d is missing: %s", d.Table, d.Row, d.Expected)
	case "extra_row":
		return fmt.Sprintf("%s has an extra row: %s", d.Table, d.Actual)
	case "type":
		return fmt.Sprintf("%s, %s: expected type %s, actual %s", d.Table, d.Column, d.Expected, d.Actual)
	case "missing_column":
		return fmt.Sprintf("%s, %s: expected, but not among the columns compared", d.Table, d.Column)
	case "missing_table":
		return d.Table + ": no such table"
	}
	return d.Actual
}

func compare(ctx context.Context, db *store.DB, folder, table string) (differences []Difference, notCovered []string, err error) {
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
	actual, err := actualRows(ctx, db, qualified, compared)
	return append(differences, compareRows(table, compared, expected, actual)...), notCovered, err
}

func find(columns []column, name string) *column {
	if i := slices.IndexFunc(columns, func(c column) bool { return c.name == name }); i >= 0 {
		return &columns[i]
	}
	return nil
}

// candidate is a row that has not found its equal yet.
type candidate struct {
	row
	position int
	cells    []string
}

// compareRows matches rows as multisets. It then pairs each missing row with
// the extra row most like it, to show a changed value as such.
func compareRows(table string, columns []column, expected, actual []row) []Difference {
	missing, extra := candidates(columns, expected), candidates(columns, actual)
	missing, extra = without(missing, extra), without(extra, missing)

	var differences []Difference
	for _, want := range missing {
		best, fewest := -1, len(columns)/2+1
		for i, got := range extra[:min(len(extra), 1000)] {
			if n := len(differing(want, got)); n < fewest || len(missing) == 1 && len(extra) == 1 {
				best, fewest = i, n
			}
		}
		if best < 0 {
			differences = append(differences, Difference{Kind: "missing_row", Table: table, Row: want.position, Expected: want.oneLine(columns)})
			continue
		}
		for _, i := range differing(want, extra[best]) {
			name := columns[i].name
			differences = append(differences, Difference{"value", table, want.position, name, want.text(name), extra[best].text(name)})
		}
		extra = slices.Delete(extra, best, best+1)
	}
	for _, got := range extra {
		differences = append(differences, Difference{Kind: "extra_row", Table: table, Actual: got.oneLine(columns)})
	}
	return differences
}

func candidates(columns []column, rows []row) []candidate {
	all := make([]candidate, len(rows))
	for i, r := range rows {
		all[i] = candidate{row: r, position: i + 1}
		for _, c := range columns {
			all[i].cells = append(all[i].cells, c.canonical(r[c.name]))
		}
	}
	return all
}

// without returns the multiset difference.
func without(rows, others []candidate) []candidate {
	copies := map[string]int{}
	for _, other := range others {
		copies[strings.Join(other.cells, "\n")]++
	}
	return slices.DeleteFunc(slices.Clone(rows), func(c candidate) bool {
		key := strings.Join(c.cells, "\n")
		copies[key]--
		return copies[key] >= 0
	})
}

func differing(a, b candidate) []int {
	var indexes []int
	for i := range a.cells {
		if a.cells[i] != b.cells[i] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (r row) oneLine(columns []column) string {
	return "{" + strings.Join(r.pairs(columns), ", ") + "}"
}
