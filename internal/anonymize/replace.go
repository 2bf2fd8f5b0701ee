package anonymize

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"flux/internal/catalog"
)

//go:embed safe.yaml
var safeYAML []byte

var (
	longWord = regexp.MustCompile(`\w{8,}`)
	meterID  = regexp.MustCompile(`\d{14}`)
	digits   = regexp.MustCompile(`^\d+$`)
	number   = regexp.MustCompile(`^-?\d+([.,]\d+)?([eE][-+]?\d+)?$`)
	day      = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	// nameWord is a field of a file's name that is the same for every recipient.
	nameWord = regexp.MustCompile(`(?i)^([a-z0-9]|ENEDIS|ERDF|SGE|F[ALRXT]|INDEX|CdC|Energie|Pmax|Mfact|ITC|GRD[FT])$`)
)

// replacer gives out stand-ins. They are numbered as they are met, so nothing
// of a value can be worked out from its stand-in.
type replacer struct {
	rules    []string
	safe     map[string]bool // by parent/name, as met
	standIns map[string]string
	count    int
}

func newReplacer() *replacer {
	var groups map[string]string
	if err := yaml.Unmarshal(safeYAML, &groups); err != nil {
		panic(fmt.Sprintf("embedded safe.yaml: %v", err))
	}
	r := &replacer{safe: map[string]bool{}, standIns: map[string]string{}}
	for _, group := range groups {
		for rule := range strings.FieldsSeq(group) {
			if !strings.Contains(rule, "/") {
				rule = "*/" + rule
			}
			parent, name, _ := strings.Cut(strings.ReplaceAll(rule, "*", "any0"), "/") // folding would drop a star
			r.rules = append(r.rules, strings.ReplaceAll(catalog.Fold(parent)+"/"+catalog.Fold(name), "any0", "*"))
		}
	}
	return r
}

func (r *replacer) isSafe(parent, name string) bool {
	field := parent + "/" + name
	safe, met := r.safe[field]
	if !met {
		folded := catalog.Fold(parent) + "/" + catalog.Fold(name)
		safe = slices.ContainsFunc(r.rules, func(rule string) bool { ok, _ := path.Match(rule, folded); return ok })
		r.safe[field] = safe
	}
	return safe
}

// field returns what a field may show. Even a safe label may quote a meter
// or, in a sentence, some other reference.
func (r *replacer) field(parent, name, original string) string {
	if !r.isSafe(parent, name) {
		return r.standIn(original)
	}
	if number.MatchString(original) && len(original) != 14 {
		return original
	}
	return longWord.ReplaceAllStringFunc(original, func(word string) string {
		if meterID.MatchString(word) || strings.Contains(original, " ") && strings.ContainsAny(word, "0123456789") {
			return r.standIn(word)
		}
		return word
	})
}

// standIn returns a value of the same type, so that models still convert it.
func (r *replacer) standIn(original string) string {
	original = strings.TrimSpace(original)
	switch {
	case original == "" || original == "null":
		return original
	case original == "true" || original == "false":
		return "false"
	case day.MatchString(original) && strings.Contains(original, "T"):
		return "2000-01-01T00:00:00+01:00"
	case day.MatchString(original):
		return "2000-01-01"
	}
	for r.standIns[original] == "" || r.standIns[original] == original {
		r.count++
		switch {
		case len(original) == 14 && digits.MatchString(original):
			r.standIns[original] = fmt.Sprintf("09%012d", r.count)
		case number.MatchString(original):
			r.standIns[original] = fmt.Sprintf("9%0*d", len(original)-1, r.count)
		default:
			r.standIns[original] = fmt.Sprintf("ANON%04d", r.count)
		}
	}
	return r.standIns[original]
}

func (r *replacer) walk(v *value, parent, name string) {
	for _, item := range v.items {
		if v.kind == object && item.key != "#text" {
			r.walk(item, name, item.key)
		} else {
			r.walk(item, parent, name)
		}
	}
	if v.kind == text || v.kind == literal {
		replaced := r.field(parent, name, v.text)
		if v.kind == literal && replaced != v.text && strings.HasPrefix(replaced, "0") {
			v.kind = text // no JSON number starts with a zero
		}
		v.text = replaced
	}
}

// isHeader reports whether a CSV line names columns. An HDM file has several that do.
func isHeader(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		return slices.Contains([]string{"identifiant_prm", "prm", "horodate", "periode"}, catalog.Fold(cell))
	})
}

// lines treats each cell as a field named by the last header above it.
func (r *replacer) lines(lines *value, entry catalog.Entry) [][]string {
	var header []string
	var all [][]string
	for _, line := range lines.items {
		cells := line.cells()
		startsBlock := isHeader(cells)
		if startsBlock {
			header = slices.Clone(cells)
		}
		for i, cell := range cells {
			switch {
			case startsBlock && (slices.Contains(entry.Needs, catalog.Fold(cell)) || r.isSafe(csvLines, cell)):
			case !startsBlock && i < len(header):
				cells[i] = r.field(csvLines, header[i], cell)
			default:
				cells[i] = r.standIn(cell)
			}
		}
		all = append(all, cells)
	}
	return all
}

// fileName returns a name without its extension. It keeps the code, the
// counters and the time of publication, so that it follows the same grammar.
func (r *replacer) fileName(original, code string, c *catalog.Catalog) string {
	original = path.Base(original)
	name := c.ParseName(original)
	if !name.Known {
		return code
	}
	published := name.PublishedAt.Format("20060102150405")
	fields := strings.Split(strings.TrimSuffix(original, path.Ext(original)), "_")
	for i, field := range fields {
		kept := nameWord.MatchString(field) || strings.EqualFold(field, name.Code) ||
			field == published || len(field) == 5 && digits.MatchString(field)
		if !kept {
			fields[i] = r.standIn(field)
		}
	}
	return strings.Join(fields, "_")
}
