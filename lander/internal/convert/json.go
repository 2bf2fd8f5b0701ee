package convert

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"flux/internal/fault"
)

// jsonParser checks a JSON document and copies it without its white space.
// It is stricter than DuckDB, where one bad document would undo a whole commit.
type jsonParser struct {
	*input
	tree
	body                 *body
	out                  []byte
	maxDepth             int
	objects              int64 // met so far, which numbers them
	entries              int64
	cut                  bool // the entries have begun
	long                 longEntry
	seriesKey, pointsKey string // the lists, one in the other, within which an entry may be cut
	ended                bool   // and are over: out holds what follows them
}

func (j *job) newJSONParser() *jsonParser {
	return &jsonParser{input: j.in, body: j.body, out: j.body.entries, maxDepth: j.maxDepth}
}

func (j *job) json() (*Result, error) {
	p := j.newJSONParser()
	shape := "object"
	if p.skipSpace() == '[' {
		shape, p.root.repeats = "array", true
	}
	for _, e := range j.catalog.Entries() {
		if shape == "object" && (j.name.ByPattern && e.Family == j.name.Family || !j.name.ByPattern && e.JSON == shape) {
			if p.watch(e); e.Points != "" {
				p.tree.at(e.Repeats + "/" + e.Points).points = true
				p.seriesKey, p.pointsKey, _ = strings.Cut(e.Points, "/")
			}
		}
	}
	err := p.document(j.isDataset())
	e, known := j.entryOfJSON(&p.tree, shape, p.entries)
	switch {
	case err != nil:
		return nil, j.broken(err, known)
	case known && slices.ContainsFunc(e.NameSays.Paths, p.met) && !e.NameSays.Fits(j.base):
		return nil, fault.Rejected.Errorf("%s", e.NameSays.Cause).Hint("%s", e.NameSays.Hint)
	case known:
		if j.name.ByPattern && !p.cut {
			p.entries = 1
		}
		return j.result(e, &p.tree, p.entries), nil
	case p.contradicts(j.named):
		return nil, Unknown("the JSON of another flux")
	case p.met("grandeur/calendrier/classeTemporelle"):
		return nil, j.unknownFlux("a Data Connect reply of indexes, where only its curves, daily energies and peaks are read")
	case p.met("grandeur/points") || p.met("meter_reading") || p.met("interval_reading"):
		return nil, j.unknownFlux("a Data Connect reply that holds no measure")
	case p.met("error") || p.met("error_description"):
		return nil, j.unknownFlux("an error message that a service gave in place of the data")
	default:
		return nil, j.unknownFlux("JSON of another shape")
	}
}

// document reads one value or, if lines is set, a run of objects that lands as an array.
func (p *jsonParser) document(lines bool) error {
	if err := p.value(&p.root, 1); err != nil {
		return err
	}
	if lines && !p.cut && p.skipSpace() == '{' {
		p.body.opening, p.body.count, p.entries, p.cut = []byte("["), 1, 1, true
		for p.skipSpace() == '{' {
			if err := p.entry(&p.root, 1); err != nil {
				return err
			}
		}
		p.body.entries, p.out = p.out, []byte("]")
	}
	if p.skipSpace(); !p.done() {
		return p.unexpected("the end of the document")
	}
	if p.cut {
		p.body.closing = p.out
	} else {
		p.body.entries = p.out
	}
	return nil
}

func (p *jsonParser) value(s *step, depth int) error {
	if len(p.out) > maxWholeBytes {
		return tooLarge()
	}
	c := p.skipSpace()
	if n := plainValue(p.head()); n > 0 && !s.wanted {
		p.out, p.pos = append(p.out, p.head()[:n]...), p.pos+n
		return nil
	}
	switch {
	case c == '"':
		from := len(p.out)
		err := p.text()
		if s.wanted && err == nil {
			s.value, s.wanted = string(unquote(p.out[from:])), false
		}
		return err
	case c != '{' && c != '[':
		return p.scalar()
	case depth > p.maxDepth:
		return p.tooDeep(p.maxDepth)
	case c == '{':
		if s.repeats && (!p.cut || p.ended) { // alone, or in a second list
			p.entries++
		}
		return p.object(s, depth)
	default:
		return p.array(s, depth)
	}
}

func (p *jsonParser) object(parent *step, depth int) error {
	p.pos++
	p.out = append(p.out, '{')
	p.objects++
	self := p.objects
	var previous *step
	for c := p.skipSpace(); c != '}'; c = p.skipSpace() {
		if last := p.plainMembers(parent, previous, self); last != previous {
			previous = last
			continue
		}
		if previous != nil {
			if c != ',' {
				return p.unexpected("',' or '}'")
			}
			p.pos++
			p.out = append(p.out, ',')
		}
		s, err := p.key(parent, previous)
		if err != nil {
			return err
		}
		if s.parent == self {
			return p.errorf("a key is given twice%s", fault.Private(": "+s.key))
		}
		s.parent, previous = self, s
		p.out = append(p.out, ':')
		if err := p.value(s, depth+1); err != nil {
			return err
		}
	}
	p.pos++
	p.out = append(p.out, '}')
	return nil
}

// key copies a key, and passes its colon.
func (p *jsonParser) key(parent, previous *step) (*step, error) {
	if s := expected(parent, previous); s != nil && s.lead != "" && len(s.lead) <= len(p.buf)-p.pos && string(p.buf[p.pos:p.pos+len(s.lead)]) == s.lead {
		p.pos += len(s.lead)
		p.out = append(p.out, s.key...)
		return s, nil
	}
	start, moves, from := p.pos, p.moves, len(p.out)
	if p.skipSpace() != '"' {
		return nil, p.unexpected("a key")
	}
	if err := p.text(); err != nil {
		return nil, err
	}
	if p.skipSpace() != ':' {
		return nil, p.unexpected("':'")
	}
	p.pos++
	s := p.child(parent, unquote(p.out[from:]))
	if s == nil { // keys that are data, such as ids, go unlisted past a point
		return &step{length: maxPathBytes}, nil
	}
	learn(parent, previous, s)
	if p.skipSpace(); p.moves == moves && p.pos-start <= maxPathBytes && string(p.out[from:]) == s.key && string(p.buf[start:p.pos]) != s.lead {
		s.lead = string(p.buf[start:p.pos])
	}
	return s, nil
}

func (p *jsonParser) array(s *step, depth int) error {
	p.pos++
	p.out = append(p.out, '[')
	repeats := s.repeats && !p.cut
	switch {
	case repeats:
		p.body.opening, p.out, p.cut = slices.Clone(p.out), p.out[:0], true
	case s.repeats && p.ended:
		p.body.uncut = true // a second list of entries would be in every slice
	}
	opening, cuttable, emptied := len(p.out)-1, s.points && p.cut && !p.ended, false
	if cuttable {
		p.long.series++
	}
	for c, first := p.skipSpace(), true; c != ']'; c, first = p.skipSpace(), false {
		if !first {
			if c != ',' {
				return p.unexpected("',' or ']'")
			}
			p.pos++
		}
		var err error
		if repeats {
			err = p.entry(s, depth+1)
		} else {
			if !first && !emptied {
				p.out = append(p.out, ',')
			}
			if err = p.value(s, depth+1); err == nil && cuttable {
				emptied, err = p.setAside(opening)
			}
		}
		if err != nil {
			return err
		}
	}
	if repeats {
		p.body.entries, p.out, p.ended = p.out, nil, true
	}
	p.pos++
	p.out = append(p.out, ']')
	return nil
}

func (p *jsonParser) entry(s *step, depth int) error {
	p.body.entries = p.out
	p.entries++
	if err := p.body.begin(); err != nil {
		return err
	}
	p.out, p.long = p.body.entries, longEntry{start: len(p.body.entries)}
	err := p.value(s, depth)
	if p.long.points == nil {
		return err
	}
	defer p.long.points.Close()
	if err != nil {
		return err
	}
	return p.spread()
}

// text copies the string at pos.
func (p *jsonParser) text() error {
	ascii := true
	for i := 1; ; {
		rest := p.head()
		n, narrow := plainRun(rest[i:])
		i, ascii = i+n, ascii && narrow
		switch {
		case i >= len(rest):
			if !p.more() {
				return p.cutShort()
			}
		case rest[i] == '"':
			if !ascii && !utf8.Valid(rest[:i]) {
				return p.notUTF8()
			}
			p.out = append(p.out, rest[:i+1]...)
			p.pos += i + 1
			return nil
		case rest[i] == '\\':
			p.need(i + len(`\ud83d\ude00`))
			n := escapeLength(p.head()[i:])
			if n == 0 {
				p.pos += i
				return p.errorf("invalid escape in a string")
			}
			i += n
		default:
			p.pos += i
			return p.errorf("control character in a string")
		}
	}
}

// escapeLength returns 0 if text does not start with a valid escape. Half a
// surrogate pair is not one.
func escapeLength(text []byte) int {
	if len(text) > 1 && strings.IndexByte(`"\/bfnrt`, text[1]) >= 0 {
		return 2
	}
	unit := func(at int) int {
		if len(text) < at+6 || string(text[at:at+2]) != `\u` {
			return -1
		}
		n, err := strconv.ParseUint(string(text[at+2:at+6]), 16, 16)
		if err != nil {
			return -1
		}
		return int(n)
	}
	switch first := unit(0); {
	case first>>10 == 0xD800>>10 && unit(6)>>10 == 0xDC00>>10:
		return 12
	case first < 0 || first>>11 == 0xD800>>11:
		return 0
	default:
		return 6
	}
}

// scalar copies the number, true, false or null at pos.
func (p *jsonParser) scalar() error {
	n, digits := 0, true
	for ; p.pos+n < len(p.buf) || p.more(); n++ {
		c := p.buf[p.pos+n]
		if c <= ' ' || c == ',' || c == '}' || c == ']' {
			break
		}
		digits = digits && c-'0' <= 9
	}
	word := p.head()[:n]
	switch {
	case n == 0:
		return p.unexpected("a value")
	case p.pos+n == len(p.buf):
		return p.cutShort()
	case digits && (word[0] != '0' || n == 1), string(word) == "null", json.Valid(word):
		p.out = append(p.out, word...)
		p.pos += n
		return nil
	default:
		return p.errorf("not a JSON value")
	}
}

// unquote returns the text of a valid JSON string.
func unquote(quoted []byte) []byte {
	var text string
	if !slices.Contains(quoted, '\\') || json.Unmarshal(quoted, &text) != nil {
		return quoted[1 : len(quoted)-1]
	}
	return []byte(text)
}
