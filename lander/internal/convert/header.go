package convert

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"flux/internal/catalog"
)

// This file alone decides which line of a table is its header.

// SampleLines is how many lines a header is looked for among.
const SampleLines = 50

var (
	holdsDate  = regexp.MustCompile(`\d\d/\d\d/\d{4}|\d{4}-\d\d-\d\d`)
	holdsDigit = regexp.MustCompile(`\d`)
)

// headerOf returns the index of the header among the first lines of a file of this entry.
func headerOf(lines [][]string, e catalog.Entry) int {
	if e.Dataset != nil {
		at, _, _ := DatasetHeader(lines, e.Dataset.Columns)
		return at
	}
	at, _, _ := fluxHeader(lines, []catalog.Entry{e}, catalog.Name{Family: e.Family, Known: true})
	return at
}

// fluxHeader finds the first line that is like a flux's header, and the flux that
// it is most like. The score is 0 if there is none.
func fluxHeader(lines [][]string, entries []catalog.Entry, name catalog.Name) (at int, best catalog.Entry, score float64) {
	var above []string
	for i := 0; i < len(lines) && score < 0.5; i++ {
		columns := catalog.FoldAll(lines[i])
		for _, e := range entries {
			if like := likeness(e, columns, above, name); like > score {
				at, best, score = i, e, like
			}
		}
		above = append(above, columns...)
	}
	return at, best, score
}

// likeness is 0 unless columns may be e's header, and grows with their share in common.
func likeness(e catalog.Entry, columns, above []string, name catalog.Name) float64 {
	own := slices.Concat(e.Needs, e.Columns)
	common := countAmong(own, columns)
	share := float64(common) / float64(len(own)+len(columns)-common)
	named := e.Family == name.Family
	switch {
	case common == 0, e.Title != "" && (common < 2 || !slices.Contains(above, e.Title)):
		return 0
	case e.Title != "":
		return 1
	case named && common == len(columns) && common > len(own)/2:
		// A short R63 header is a whole R66 one: only the name can tell.
		return 2
	case named && (name.Known || common > len(own)/2), common >= 2 && common > len(own)/2:
		return share
	default:
		return 0
	}
}

// DatasetHeader finds the first line with the most declared columns or, if none has
// any, the first that is as wide as most lines and has no date, as a title may.
// It says how many of them that line has, and whether there is any line.
func DatasetHeader(lines [][]string, declared []string) (at, found int, exists bool) {
	for i, line := range lines {
		if count := countAmong(declared, catalog.FoldAll(line)); count > found {
			at, found = i, count
		}
	}
	usual := usualWidth(lines)
	if found > 0 || usual == 0 {
		return at, found, usual > 0
	}
	isWide := func(line []string) bool { // a column may have no name
		return width(line) >= usual || len(line) == usual && width(line) == usual-1 && usual > 2
	}
	at = slices.IndexFunc(lines, isWide)
	next := at + 1 + slices.IndexFunc(lines[at+1:], isWide)
	if slices.ContainsFunc(lines[at], holdsDate.MatchString) && !slices.ContainsFunc(lines[next], holdsDigit.MatchString) {
		return next, 0, true
	}
	return at, 0, true
}

// usualWidth is the median, among the lines that are not blank.
func usualWidth(lines [][]string) int {
	var widths []int
	for _, line := range lines {
		if width(line) > 0 {
			widths = append(widths, width(line))
		}
	}
	if slices.Sort(widths); len(widths) == 0 {
		return 0
	}
	return widths[len(widths)/2]
}

// columnNames names after its place a column that has values and no name.
func columnNames(header []string, filled []bool) []string {
	names := slices.Clone(header)
	for i, name := range names {
		if catalog.Fold(name) == "" && filled[i] {
			names[i] = fmt.Sprint("colonne_", i+1)
		}
	}
	return names[:width(names)]
}

func countAmong(wanted, columns []string) (count int) {
	for _, name := range wanted {
		if slices.Contains(columns, name) {
			count++
		}
	}
	return count
}

// width returns the number of cells up to the last that is not blank.
func width[Cell string | []byte](cells []Cell) int {
	n := len(cells)
	for n > 0 && strings.TrimSpace(string(cells[n-1])) == "" {
		n--
	}
	return n
}
