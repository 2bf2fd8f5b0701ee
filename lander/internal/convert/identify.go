package convert

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
)

// fluxCode tells another flux's code, such as X14, from a header that says nothing useful.
var fluxCode = regexp.MustCompile(`^[A-Z]{1,3}[0-9]{2,3}[A-Z]?$`)

// watch makes a parser cut at an entry's repeating element and keep its header fields.
func (t *tree) watch(e catalog.Entry) {
	_, codePath, _ := splitCode(e)
	t.at(e.Repeats).repeats = true
	t.at(e.Created).wanted = true
	t.at(codePath).wanted = true
}

func splitCode(e catalog.Entry) (before, path, after string) {
	before, rest, _ := strings.Cut(e.Code, "{")
	path, after, _ = strings.Cut(rest, "}")
	return before, path, after
}

// statedCode returns the code that the header gives, read as e's would be, or "".
func (t *tree) statedCode(e catalog.Entry) string {
	before, path, after := splitCode(e)
	value := strings.TrimSpace(t.at(path).value)
	if value == "" {
		return ""
	}
	return strings.ToUpper(before + value + after)
}

// contradicts reports whether the header names a flux that is not e.
func (t *tree) contradicts(e catalog.Entry) bool {
	code := t.statedCode(e)
	return fluxCode.MatchString(code) && !e.HasCode(code)
}

func (j *job) entryOfRoot(root string) (catalog.Entry, bool) {
	if j.name.ByPattern {
		return j.named, true
	}
	for _, e := range j.catalog.Entries() {
		if slices.Contains(e.Roots, root) {
			return e, true
		}
	}
	return catalog.Entry{}, false
}

// entryOfJSON goes by the content, then by the name if the shape allows.
// shape is "object" or "array".
func (j *job) entryOfJSON(t *tree, shape string, entries int64) (catalog.Entry, bool) {
	if j.name.ByPattern {
		return j.named, true
	}
	for _, e := range j.catalog.Entries() {
		if e.JSON == shape && e.HasCode(t.statedCode(e)) || (e.JSON == shape || e.JSON == "any") && slices.ContainsFunc(e.Marks, t.met) {
			return e, true
		}
	}
	e := j.named
	fits := t.met(e.Repeats) || shape == "array" && (j.name.Known || entries == 0 || t.met("idPrm"))
	return e, e.JSON == shape && fits && !t.contradicts(e)
}

// result describes a parsed document of entry e.
func (j *job) result(e catalog.Entry, t *tree, entries int64) *Result {
	r := &Result{Family: e.Family, Code: e.Codes[0], Entries: entries, Paths: t.paths()}
	if code := t.statedCode(e); e.HasCode(code) {
		r.Code = code
	} else if e.HasCode(j.name.Code) {
		r.Code = j.name.Code
	}
	created := strings.Replace(strings.TrimSpace(t.at(e.Created).value), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02Z07:00", time.DateOnly} {
		if at, err := time.ParseInLocation(layout, created, catalog.Paris()); err == nil {
			r.CreatedAt = at
		}
	}
	return r
}

// broken returns what a parser's error means: a fault if anything shows that
// the file is a known flux, and otherwise a file to leave out.
func (j *job) broken(err error, recognised bool) error {
	var classed *fault.Error
	if recognised || j.claimed || errors.As(err, &classed) && classed.Class != fault.Rejected {
		return err
	}
	return Unknown("malformed XML or JSON")
}

// unknownFlux is the error for a sound file of no known flux. It is a fault only
// under a name that follows a flux's grammar to the letter.
func (j *job) unknownFlux(seems string) error {
	if j.claimed && j.name.Known {
		return rejected("named like a %s document, but it is %s", j.name.Code, seems)
	}
	return Unknown(seems)
}
