package catalog

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // names are in Paris time, on hosts with no zone files too
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Paris returns the zone of every Enedis time that is written without an offset.
var Paris = sync.OnceValue(func() *time.Location {
	zone, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		panic(err)
	}
	return zone
})

var dayInName = regexp.MustCompile(`(?:^|\D)(20\d\d)-?(\d\d)-?(\d\d)(?:\D|$)`)

// Grammar is one way of naming a flux's files. flux.yaml gives the notation.
type Grammar struct {
	Archive string   `yaml:"archive"`
	Member  []string `yaml:"member"` // a member may also be named like its archive
	Key     []string `yaml:"key"`    // the fields within which seq runs; none if gaps mean nothing
}

// Name is what a file's name says. One that breaks its grammar still gives its
// code, its time and a member's part, where it has them.
type Name struct {
	Code, Family string // both empty if the name is not that of a known flux
	Known        bool   // it fits its grammar, or its dataset's pattern
	ByPattern    bool   // it matches an entry's Pattern, so the content has no say
	Report       bool   // it is the report on a request, not the flux whose code it carries
	PublishedAt  time.Time
	Every        time.Duration // the rhythm that the name states, or 0
	SequenceKey  string        // empty if the flux has no sequence to audit
	Sequence     int64         // -1 if there is none
	Part, Parts  int
}

// ParseName reads the base name of an archive or a member, in any letter case.
func (c *Catalog) ParseName(name string) Name {
	extension := path.Ext(name)
	isArchive := strings.EqualFold(extension, ".zip")
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	loose := Name{Sequence: -1}
	for _, word := range words {
		if at := timestamp(word); !at.IsZero() {
			loose.PublishedAt = at
		}
	}

	lower := strings.ToLower(norm.NFC.String(name)) // macOS writes é as two characters
	// Backwards, so that a user's pattern comes before a built-in one.
	for _, e := range slices.Backward(c.entries) {
		if ok, _ := path.Match(strings.ToLower(norm.NFC.String(e.Pattern)), lower); ok && e.Pattern != "" {
			loose.Code, loose.Family, loose.Known, loose.ByPattern = e.Codes[0], e.Family, true, true
			if day := dayInName.FindStringSubmatch(name); day != nil && loose.PublishedAt.IsZero() {
				loose.PublishedAt = timestamp(day[1] + day[2] + day[3] + "000000")
			}
			return loose
		}
	}

	entry, at := c.firstCode(words)
	if at < 0 {
		return loose
	}
	if at+1 < len(words) && strings.EqualFold(words[at+1], "CR") {
		loose.Report = true
		return loose
	}
	loose.Code, loose.Family = strings.ToUpper(words[at]), entry.Family
	loose.Every = entry.Rhythms[loose.Code]

	plain := strings.TrimSuffix(name, ".gz")
	fields := strings.Split(strings.TrimSuffix(plain, path.Ext(plain)), "_")
	for _, grammar := range entry.Names {
		forms := []string{grammar.Archive}
		if !isArchive {
			forms = slices.Concat(grammar.Member, forms)
		}
		for _, form := range forms {
			if parsed, ok := fit(loose, fields, strings.Split(form, "_"), grammar.Key); ok {
				return parsed
			}
		}
	}
	if n := len(fields); !isArchive && n > 2 && isCounter(fields[n-2]) && isCounter(fields[n-1]) {
		loose.Part, loose.Parts = number(fields[n-2]), number(fields[n-1])
	}
	return loose
}

// firstCode returns the entry of the first word that is a code, and its index or -1.
func (c *Catalog) firstCode(words []string) (Entry, int) {
	for i, word := range words {
		for _, e := range c.entries {
			if e.Pattern == "" && e.HasCode(word) {
				return e, i
			}
		}
	}
	return Entry{}, -1
}

// fit completes name if its fields follow form.
func fit(name Name, fields, form, key []string) (Name, bool) {
	if len(fields) != len(form) {
		return name, false
	}
	keyed := []string{name.Code}
	for i, field := range fields {
		ok := field != ""
		switch role := form[i]; role {
		case "code":
			ok = strings.EqualFold(field, name.Code)
		case "ts":
			ok = isDigits(field)
			name.PublishedAt = timestamp(field)
		case "seq":
			ok, name.Sequence = isCounter(field), int64(number(field))
		case "part":
			ok, name.Part = isCounter(field), number(field)
		case "parts":
			ok, name.Parts = isCounter(field), number(field)
		case "rhythm":
			name.Every = rhythm(field)
			ok = name.Every > 0
		case "kind":
			ok = len(field) == 2 && !isDigits(field)
		case "siren":
			ok = len(field) >= 9 && isDigits(field)
		case strings.ToUpper(role):
			ok = strings.EqualFold(field, role)
		}
		if !ok {
			return name, false
		}
		if slices.Contains(key, form[i]) {
			keyed = append(keyed, strings.ToUpper(field))
		}
	}
	if len(key) > 0 && len(keyed) > len(key) {
		name.SequenceKey = strings.Join(keyed, "|")
	}
	name.Known = true
	return name, true
}

func rhythm(letter string) time.Duration {
	days := map[string]time.Duration{"Q": 1, "H": 7, "M": 31}
	return days[strings.ToUpper(letter)] * 24 * time.Hour
}

// timestamp returns the zero time unless text is YYYYMMDDhhmmss in this century.
func timestamp(text string) time.Time {
	const layout = "20060102150405"
	if len(text) != len(layout) || !strings.HasPrefix(text, "20") {
		return time.Time{}
	}
	at, _ := time.ParseInLocation(layout, text, Paris())
	return at
}

func isDigits(text string) bool  { return text != "" && strings.Trim(text, "0123456789") == "" }
func isCounter(text string) bool { return len(text) == 5 && isDigits(text) }

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
