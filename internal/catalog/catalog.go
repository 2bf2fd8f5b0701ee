// Package catalog declares the flux: how each is recognised, named and cut.
package catalog

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"flux/internal/fault"
)

var (
	//go:embed flux.yaml
	fluxYAML []byte
	//go:embed elements.yaml
	elementsYAML []byte

	familyName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
)

// Entry declares one family of flux, which lands in raw_<Family>.
// A path is element names below the root, joined by "/".
type Entry struct {
	Family string        `yaml:"family"`
	Codes  []string      `yaml:"codes"` // in capitals; the first is used when nothing says which
	Label  string        `yaml:"label"`
	Tried  bool          `yaml:"tried"` // on a real file
	Every  time.Duration `yaml:"every"` // the usual time between deliveries; 0 if there is no rhythm

	// Rhythms gives Every for the codes that have one of their own.
	Rhythms map[string]time.Duration `yaml:"rhythms"`

	// Successors are the codes that Enedis replaces it with.
	Successors []string `yaml:"successors"`

	// Pattern is a file glob. A name that matches belongs here, whatever the file holds.
	Pattern string    `yaml:"pattern"`
	Names   []Grammar `yaml:"names"`

	Roots   []string `yaml:"roots"`   // XML: the root elements
	JSON    string   `yaml:"json"`    // JSON: the root is an "object", which Code tells apart, an "array", or "any"
	Marks   []string `yaml:"marks"`   // JSON: paths, any of which shows that it is of this flux
	Needs   []string `yaml:"needs"`   // CSV: the columns without which a file is rejected
	Columns []string `yaml:"columns"` // CSV: the other columns

	Title    string   `yaml:"title"` // CSV: a cell that must come above the header
	NameSays NameRule `yaml:"name_says"`

	Points  string `yaml:"points"`  // JSON: the lists, from an entry, within which a very large one is cut
	Code    string `yaml:"code"`    // how the header gives the exact code: text around one {path}
	Created string `yaml:"created"` // path of the header's creation time
	Repeats string `yaml:"repeats"` // path of the repeating element; in a root array, its items repeat
	Whole   bool   `yaml:"whole"`   // never sliced

	// Dataset is set for a user's files, which may hold anything.
	Dataset *Dataset `yaml:"-"`

	elements map[string]bool
}

// NameRule is for a document that has one of Paths, and leaves it to its file's name to say one of several things.
type NameRule struct {
	Paths       []string
	OneOf       []string `yaml:"one_of"` // regular expressions
	Cause, Hint string
}

// Fits reports whether a name says exactly one.
func (r NameRule) Fits(name string) bool {
	return len(slices.DeleteFunc(slices.Clone(r.OneOf), func(one string) bool { return !regexp.MustCompile("(?i)" + one).MatchString(name) })) == 1
}

// Dataset is what landing needs to know of a user's declaration.
type Dataset struct {
	Declaration string   // changes with whatever decides the fields found
	Columns     []string // declared, folded: a CSV's header is the line that has the most of them
	// Records returns those of a JSON or XML slice.
	Records func(slice json.RawMessage) ([]json.RawMessage, error)
	// Check rejects a file that has these fields, if the models would misread it.
	Check func(fields []string) error
}

// Catalog is a set of entries. It is safe for concurrent use.
type Catalog struct {
	entries []Entry
}

// Builtin returns the flux that the program knows by itself.
func Builtin() *Catalog {
	var c Catalog
	var elements map[string]string
	if err := yaml.Unmarshal(fluxYAML, &c.entries); err != nil {
		panic(fmt.Sprintf("embedded flux.yaml: %v", err))
	}
	if err := yaml.Unmarshal(elementsYAML, &elements); err != nil {
		panic(fmt.Sprintf("embedded elements.yaml: %v", err))
	}
	for i := range c.entries {
		e := &c.entries[i]
		e.Title, e.Needs, e.Columns, e.elements = Fold(e.Title), FoldAll(e.Needs), FoldAll(e.Columns), map[string]bool{}
		for name := range strings.FieldsSeq(elements[e.Family]) {
			e.elements[name] = true
		}
	}
	return &c
}

// With returns a catalog that also holds users' datasets. Each needs a Family
// and a Pattern; its code is its family in capitals unless it has Codes.
func (c *Catalog) With(extra ...Entry) (*Catalog, error) {
	all := &Catalog{entries: slices.Clone(c.entries)}
	for _, e := range extra {
		if !familyName.MatchString(e.Family) {
			return nil, fault.Usage.Errorf("dataset %q: not a valid name", e.Family).
				Hint("use lower-case letters, digits and _, starting with a letter")
		}
		if len(e.Codes) == 0 {
			e.Codes = []string{strings.ToUpper(e.Family)}
		}
		for _, name := range append([]string{e.Family}, e.Codes...) {
			if _, taken := all.Lookup(name); taken {
				return nil, fault.Usage.Errorf("dataset %q: the name %s is taken", e.Family, name).Hint("choose another name")
			}
		}
		if _, err := path.Match(e.Pattern, ""); err != nil || e.Pattern == "" || strings.Contains(e.Pattern, "/") {
			return nil, fault.Usage.Errorf("dataset %q: %q is not a file name pattern", e.Family, e.Pattern).
				Hint("give a pattern with no folder, such as %s_*.csv", e.Family)
		}
		all.entries = append(all.entries, e)
	}
	return all, nil
}

// Entries returns every entry, the built-in ones first.
func (c *Catalog) Entries() []Entry { return slices.Clone(c.entries) }

// Families returns the name of every entry.
func (c *Catalog) Families() []string {
	names := make([]string, len(c.entries))
	for i, e := range c.entries {
		names[i] = e.Family
	}
	return names
}

// Lookup finds an entry by its family or one of its codes, in any letter case.
func (c *Catalog) Lookup(name string) (Entry, bool) {
	for _, e := range c.entries {
		if strings.EqualFold(e.Family, name) || e.HasCode(name) {
			return e, true
		}
	}
	return Entry{}, false
}

// HasCode reports whether code, in any letter case, is one of the entry's.
func (e Entry) HasCode(code string) bool {
	return slices.ContainsFunc(e.Codes, func(own string) bool { return strings.EqualFold(own, code) })
}

// Knows reports whether the last element of a path is in Enedis's schemas for
// this flux. A CSV column's path is "lignes/" and its folded name. Where no
// schema is on record, as for a user's dataset, nothing is new.
func (e Entry) Knows(elementPath string) bool {
	if column, ok := strings.CutPrefix(elementPath, "lignes/"); ok {
		column = Fold(column)
		return len(e.Columns) == 0 || slices.Contains(e.Needs, column) || slices.Contains(e.Columns, column)
	}
	name := elementPath[strings.LastIndexByte(elementPath, '/')+1:]
	anyXML := []string{"@type", "@schemaLocation", "@noNamespaceSchemaLocation"}
	return len(e.elements) == 0 || e.elements[name] || slices.Contains(anyXML, name)
}
