package convert

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"flux/internal/catalog"
)

// Layout is how a document is written. It is found once, and stored beside each
// slice, since a model sees one slice at a time.
type Layout struct {
	Header int      `json:"header,omitempty"` // a CSV's line of names
	Lines  int64    `json:"lines,omitempty"`  // the number of its last line that is not blank
	Names  []string `json:"names,omitempty"`  // of its columns, or of the fields of a dataset's records, as written
	Folded []string `json:"folded,omitempty"`
	Sheet  bool     `json:"sheet,omitempty"` // it comes from a workbook, whose numbers have a decimal point

	// Head is a digest of its first row, if it has a second. A file that only gains rows keeps it.
	Head   string `json:"head,omitempty"`
	first  string
	header []string
	filled []bool
	rows   int64

	// MonthFirst says that some date cannot be read day first, or then comes after
	// the document's publication. So none that could be read both ways can be trusted.
	MonthFirst bool `json:"month_first,omitempty"`
}

// String returns its JSON, or "" if there is nothing to say.
func (l Layout) String() string {
	if l.Header == 0 && len(l.Names) == 0 && !l.MonthFirst {
		return ""
	}
	l.Folded = catalog.FoldAll(l.Names)
	text, _ := json.Marshal(l) // it holds nothing that can fail
	return string(text)
}

// NoteStored adds what a slice of a document that has already landed shows.
func (l *Layout) NoteStored(slice []byte, e catalog.Entry, published time.Time) {
	l.NoteDates(slice, published)
	var sheet struct {
		Lignes  [][]string
		Feuille string
	}
	if !bytes.HasPrefix(slice, []byte(csvOpening+"[")) || json.Unmarshal(slice, &sheet) != nil {
		_ = l.noteFields(slice, e) // what passed under other settings adds no column
		return
	}
	lines, before := sheet.Lignes, l.Lines-1 // a later slice begins with a copy of the header
	if l.Header == 0 {
		at := headerOf(lines[:min(len(lines), SampleLines)], e)
		l.Header, l.header, l.filled, l.Sheet, before = at+1, lines[at], make([]bool, len(lines[at])), sheet.Feuille != "", 0
	}
	for i, line := range lines {
		if number := before + int64(i+1); width(line) > 0 && i > 0 && number > int64(l.Header) {
			l.Lines, l.rows = number, l.rows+1
			noteLine(l, l.filled, line, l.rows)
		}
	}
	l.Names = columnNames(l.header, l.filled)
}

// noteLine takes the nth line below the header that is not blank.
func noteLine[Cell string | []byte](l *Layout, filled []bool, cells []Cell, nth int64) {
	for i := range min(len(cells), len(filled)) {
		filled[i] = filled[i] || width(cells[i:i+1]) > 0
	}
	l.noteRow(nth, func() string { return fmt.Sprintf("%q", cells) })
}

func (l *Layout) noteRow(nth int64, text func() string) {
	switch nth {
	case 1:
		l.first = text()
	case 2:
		l.Head = fmt.Sprintf("%.6x", sha256.Sum256([]byte(l.first)))
	}
}

func (l *Layout) noteFields(slice []byte, e catalog.Entry) error {
	if e.Dataset == nil {
		return nil
	}
	records, err := e.Dataset.Records(slice)
	var fields []string
	met := map[string]bool{}
	for _, record := range records {
		l.rows++
		l.noteRow(l.rows, func() string { return string(record) })
		for _, member := range membersOf(record) {
			if !met[member.key] {
				fields, met[member.key] = append(fields, member.key), true
			}
		}
	}
	known := catalog.FoldAll(l.Names)
	for _, field := range fields {
		if !slices.Contains(known, catalog.Fold(field)) {
			l.Names, known = append(l.Names, field), append(known, catalog.Fold(field))
		}
	}
	return err
}

// NoteDates looks in a slice for the values that begin like 03/14/2025.
func (l *Layout) NoteDates(slice []byte, published time.Time) {
	for _, separator := range []byte("/.-") {
		for at := 0; !l.MonthFirst; at++ {
			found := bytes.IndexByte(slice[at:], separator)
			if found < 0 {
				break
			}
			at += found
			if first, second, year := dateAround(slice, at); year > 0 {
				dayFirst, monthFirst := day(year, second, first), day(year, first, second)
				limit := published.AddDate(0, 0, 1)
				l.MonthFirst = first <= 12 && (second > 12 || !published.IsZero() && dayFirst.After(limit) && !monthFirst.After(limit))
			}
		}
	}
}

func day(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, catalog.Paris())
}

// dateAround reads the three numbers of a date whose first separator is at text[at].
// The year is 0 unless there is one, and it begins a string.
func dateAround(text []byte, at int) (first, second, year int) {
	start := at
	for start > 0 && at-start < 3 && text[start-1]-'0' <= 9 {
		start--
	}
	if start == at || at-start > 2 || !bytes.HasSuffix(bytes.TrimRight(text[:start], " "), []byte(`"`)) {
		return 0, 0, 0
	}
	first, _ = digits(text[start:])
	second, n := digits(text[at+1:])
	if next := at + 1 + n; n == 0 || n > 2 || second > 31 || text[next] != text[at] {
		return 0, 0, 0
	}
	if year, n = digits(text[at+n+2:]); n != 4 {
		return 0, 0, 0
	}
	return first, second, year
}

func digits(text []byte) (value, n int) {
	for ; n < len(text) && n < 5 && text[n]-'0' <= 9; n++ {
		value = 10*value + int(text[n]-'0')
	}
	return value, n
}
