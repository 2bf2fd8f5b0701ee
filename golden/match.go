package golden

import (
	"slices"
	"strings"
)

// namingColumns returns those that tell a person which row is meant: the table's key. If it has none, or one that
// rests on a `_` column, which no case shows, its first three columns help.
func namingColumns(columns []column, key []string) (naming []column) {
	shown := public(columns)
	if len(key) == 0 || slices.ContainsFunc(key, func(name string) bool { return find(shown, name) == nil }) {
		naming = slices.Clone(shown[:min(len(shown), 3)])
	}
	for _, name := range key {
		if c := find(shown, name); c != nil && find(naming, name) == nil {
			naming = append(naming, *c)
		}
	}
	return naming
}

// matcher compares the rows of one table.
type matcher struct {
	table           string
	compared, named []column
}

// candidate is a row that has not found its equal yet.
type candidate struct {
	row
	position int
	cells    []string
}

// differences matches rows as multisets. It then pairs the missing rows with extra ones, to show a changed value as
// such: first those that have the same key, then those that are much alike.
func (m matcher) differences(expected, actual []row) []Difference {
	missing, extra := candidates(m.compared, expected), candidates(m.compared, actual)
	missing, extra = without(missing, extra), without(extra, missing)
	isLonePair := len(missing) == 1 && len(extra) == 1

	var differences []Difference
	for _, canPair := range []func(want, got candidate) bool{
		m.haveSameKey,
		func(want, got candidate) bool { return isLonePair || len(differing(want, got)) <= len(m.compared)/2 },
	} {
		missing = slices.DeleteFunc(missing, func(want candidate) bool {
			i := nearest(want, extra, canPair)
			if i < 0 {
				return false
			}
			differences = append(differences, m.changes(want, extra[i])...)
			extra = slices.Delete(extra, i, i+1)
			return true
		})
	}
	for _, want := range missing {
		differences = append(differences,
			Difference{Kind: "missing_row", Table: m.table, Row: want.position, Key: m.key(want.row), Expected: want.oneLine(m.compared)})
	}
	for _, got := range extra {
		differences = append(differences, Difference{Kind: "extra_row", Table: m.table, Key: m.key(got.row), Actual: got.oneLine(m.compared)})
	}
	return differences
}

// haveSameKey judges by the part of the key that is compared, if there is any.
func (m matcher) haveSameKey(want, got candidate) bool {
	isCompared := false
	for i, c := range m.compared {
		if find(m.named, c.name) == nil {
			continue
		}
		if isCompared = true; want.cells[i] != got.cells[i] {
			return false
		}
	}
	return isCompared
}

// nearest returns the index of the row most like one, or -1. It tries a thousand, so that a large table stays quick.
func nearest(want candidate, extra []candidate, canPair func(want, got candidate) bool) int {
	best := -1
	for i, got := range extra[:min(len(extra), 1000)] {
		if canPair(want, got) && (best < 0 || len(differing(want, got)) < len(differing(want, extra[best]))) {
			best = i
		}
	}
	return best
}

func (m matcher) changes(want, got candidate) (differences []Difference) {
	// The row is named as the case writes it, so that it can be searched for.
	named := row{}
	for _, c := range m.named {
		if named[c.name] = want.row[c.name]; find(m.compared, c.name) == nil {
			named[c.name] = got.row[c.name]
		}
	}
	for _, i := range differing(want, got) {
		name := m.compared[i].name
		differences = append(differences, Difference{
			Kind: "value", Table: m.table, Row: want.position, Key: m.key(named), Column: name, Expected: want.text(name), Actual: got.text(name),
		})
	}
	return differences
}

func (m matcher) key(r row) string {
	var pairs []string
	for _, c := range m.named {
		if text := r.text(c.name); text != null {
			pairs = append(pairs, c.name+"="+strings.Trim(text, `"`))
		}
	}
	return strings.Join(pairs, " ")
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
