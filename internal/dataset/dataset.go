// Package dataset turns a user's declaration into what a built-in flux is made
// of: an entry of the catalogue, and SQL models.
package dataset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"flux/internal/catalog"
)

// How a file changes its table.
const (
	Append  = "append"
	Replace = "replace"
	Merge   = "merge"
)

// The marks, in a file pattern, for a part's number and for how many there are.
const (
	PartMark  = "{part}"
	PartsMark = "{parts}"
)

// Dataset is a valid declaration, with its family's defaults applied.
type Dataset struct {
	Name        string
	Files       string   // glob on a file's base name
	Records     []string // JSON and XML: the path to the repeating element
	Columns     []Column // none: every field of the files, as text
	Load        string
	Key         []string
	Delta       string
	SameName    string // what new content under a known name does: Append, Replace, or "" to append unless it repeats a row
	Parts       int    // how many parts an export has, if its names do not say
	DecimalMark string // "," or "."; "" if each value must speak for itself
	DateFormat  string // for strptime; "" for ISO or day first

	landed []Column // what Learn found
}

// Column is a field of the files, and its type in the table.
type Column struct {
	Name     string
	From     []string // the field, then for JSON and XML the path inside it
	Type     string
	Optional bool // a file may lack it
}

var (
	types       = []string{"text", "integer", "decimal", "double", "date", "timestamp", "boolean"}
	sizedNumber = regexp.MustCompile(`^decimal\((?:1\d|2\d|3[0-8]), ?(\d)\)$`)
	dateFormat  = regexp.MustCompile(`^[^%]*(%-?[aAbBdHIjmMpSfyYz][^%]*)+$`)
)

// Types lists the types of a column, for a message.
func Types() []string { return append(slices.Clone(types), "decimal(18,6)") }

// IsType reports whether a column may have this type.
func IsType(name string) bool { return slices.Contains(types, name) || sizedNumber.MatchString(name) }

// IsDateFormat reports whether strptime can read dates with this format.
func IsDateFormat(format string) bool { return dateFormat.MatchString(format) }

// AsksAboutNamesakes reports whether new content under a known name could count twice, with no setting that says it should.
func (d Dataset) AsksAboutNamesakes() bool { return d.Load == Append && d.SameName == "" }

// Entry returns the dataset's place in the catalogue.
func (d Dataset) Entry() catalog.Entry {
	pattern := strings.NewReplacer(PartMark, "[0-9]*", PartsMark, "[0-9]*").Replace(d.Files)
	entry := catalog.Entry{Family: d.Name, Label: "Dataset " + d.Name, Pattern: pattern, Dataset: &catalog.Dataset{
		Declaration: fmt.Sprint(d.Records, d.fields()), Columns: d.fields(), Records: d.records, Check: d.check,
	}}
	if !slices.Contains(d.Records, wholeDocument) {
		entry.Repeats = strings.Join(d.Records, "/")
	}
	return entry
}
