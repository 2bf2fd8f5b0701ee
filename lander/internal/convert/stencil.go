package convert

import "slices"

// Bounds on what one document teaches, for those whose entries are all unlike.
const (
	maxStencilBytes  = 1 << 20
	maxStencilValues = 4096
	maxChoices       = 16 // after one value
	maxLabels        = 8  // at one path; with more, its values vary
)

// stencils converts an entry without parsing it, if it is written like an
// earlier one of its document: byte for byte, apart from the plain values that
// vary. It is then as sound as that one, has the same paths, and is laid out
// the same way. Thousands of meters' readings come in a dozen such forms.
type stencils struct {
	plain   func([]byte) int // the length of the value that starts a text, if it lands as it is; else 0
	start   markup
	learned int // bytes
	longest int
	allVary bool    // labels have made too many forms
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
type value struct {
	step            *step
	in, out, length int
}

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
	// XML's values change places when elements of one name are grouped.
	if in.moves != from.moves || !slices.IsSortedFunc(s.values, func(a, b value) int { return a.in - b.in }) {
		return
	}
	if !s.allVary {
		s.dropLabels(in)
	}
	if !s.add(from, in, out) && !s.allVary {
		s.start, s.learned, s.allVary = markup{}, 0, true
	}
}

// dropLabels makes markup of the values whose path has had only a few, since
// one long comparison costs less than many short ones.
func (s *stencils) dropLabels(in *input) {
	for _, v := range s.values {
		text := in.buf[v.in : v.in+v.length]
		if len(v.step.labels) <= maxLabels && !slices.ContainsFunc(v.step.labels, func(label string) bool { return label == string(text) }) {
			if v.step.labels = append(v.step.labels, string(text)); len(v.step.labels) > maxLabels {
				s.start = markup{} // the forms so far took it for a label
			}
		}
	}
	s.values = slices.DeleteFunc(s.values, func(v value) bool { return len(v.step.labels) <= maxLabels })
}

// add reports whether there was room for a form.
func (s *stencils) add(from mark, in *input, out []byte) bool {
	size := in.pos - from.in
	if s.learned += size; s.learned > maxStencilBytes {
		return false
	}
	s.longest = max(s.longest, size)
	m, json := &s.start, make([]string, 0, len(s.values)+1)
	for _, v := range append(s.values, value{in: in.pos, out: len(out)}) {
		if m = m.then(in.buf[from.in:v.in]); m == nil {
			return false
		}
		json = append(json, string(out[from.out:v.out]))
		from.in, from.out = v.in+v.length, v.out+v.length
	}
	m.json = json
	return true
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
