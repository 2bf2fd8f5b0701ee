package convert

import "slices"

// Bounds on what one document teaches, for those whose entries are all unlike.
const (
	maxStencilBytes  = 1 << 20
	maxStencilValues = 4096
	maxChoices       = 16 // after one value
)

// stencils converts an entry without parsing it, if it is written like an
// earlier one of its document: byte for byte, apart from its plain values. It
// is then as sound as that one, has the same paths, and is laid out the same
// way. Thousands of meters' readings come in a dozen such forms.
type stencils struct {
	plain   func([]byte) int // the length of the value that starts a text, if it lands as it is; else 0
	start   markup
	learned int // bytes
	longest int
	values  []value // of the entry at hand
}

// markup is what stands between two values. Each route from the start to an
// end is an entry that the parser has accepted.
type markup struct {
	text string
	next []*markup // what has followed the next value
	json []string  // at an end: what goes before each value, then after the last
}

// value is a plain value, and where it is in the window and in the JSON.
type value struct{ in, out, length int }

// mark is where an entry begins in the window and in the JSON.
type mark struct{ in, moves, out int }

// match passes the entry at pos and returns its end, or nil if its form is new.
func (s *stencils) match(in *input) *markup {
	in.need(s.longest)
	text, at, values := in.buf, in.pos, s.values[:0]
	s.values = values
	for choices, i := s.start.next, 0; i < len(choices); i++ {
		m := choices[i]
		end := at + len(m.text)
		if end >= len(text) || string(text[at:end]) != m.text {
			continue
		}
		if m.json != nil {
			in.pos, s.values = end, values
			return m
		}
		if n := s.plain(text[end:]); n > 0 {
			values = append(values, value{in: end, length: n})
			at, choices, i = end+n, m.next, -1
		}
	}
	return nil
}

// fill appends the JSON of the entry that match has just passed.
func (s *stencils) fill(out []byte, end *markup, in *input) []byte {
	for i, v := range s.values {
		out = append(append(out, end.json[i]...), in.buf[v.in:v.in+v.length]...)
	}
	return append(out, end.json[len(s.values)]...)
}

// note records a plain value that the parser has copied. One that it does not
// record counts as markup.
func (s *stencils) note(v value) {
	if len(s.values) < maxStencilValues {
		s.values = append(s.values, v)
	}
}

// learn takes the entry that match refused and the parser has since appended to out.
func (s *stencils) learn(from mark, in *input, out []byte) {
	size := in.pos - from.in
	// XML's values change places when elements of one name are grouped.
	inOrder := func(a, b value) int { return a.in - b.in }
	if in.moves != from.moves || s.learned+size > maxStencilBytes || !slices.IsSortedFunc(s.values, inOrder) {
		return
	}
	s.learned, s.longest = s.learned+size, max(s.longest, size)
	m, json := &s.start, make([]string, 0, len(s.values)+1)
	for _, v := range append(s.values, value{in: in.pos, out: len(out)}) {
		if m = m.then(in.buf[from.in:v.in]); m == nil {
			return
		}
		json = append(json, string(out[from.out:v.out]))
		from.in, from.out = v.in+v.length, v.out+v.length
	}
	m.json = json
}

// then returns the choice that has this text, adding it if there is room.
func (m *markup) then(text []byte) *markup {
	for _, next := range m.next {
		if next.text == string(text) {
			return next
		}
	}
	if len(m.next) == maxChoices {
		return nil
	}
	m.next = append(m.next, &markup{text: string(text)})
	return m.next[len(m.next)-1]
}
