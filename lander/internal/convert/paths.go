package convert

import (
	"slices"
	"strings"
)

// A flux has a few hundred paths, none longer than 200 bytes.
const (
	maxPaths     = 20_000
	maxPathBytes = 1024
)

// step is one element path. The steps of a document form a tree, which lists
// its paths, and which predicts names so that most are compared, not scanned.
type step struct {
	name     string
	key      string // the name as a JSON string
	lead     string // JSON: its key as last written, with the colon and the white space around
	length   int    // of its whole path
	children map[string]*step
	first    *step // the child that came first last time
	next     *step // the sibling that followed last time

	parent int64 // the object or element that held it last; 0 if it has not been met

	repeats bool // its occurrences are the document's entries
	points  bool // a list within which an entry may be cut
	wanted  bool // keep its first text in value
	value   string

	head, last int32 // XML: its first and last nodes in that parent
}

// tree is the steps of one document.
type tree struct {
	root step
	size int
}

// child returns nil if the path is too long, or one too many.
func (t *tree) child(parent *step, name []byte) *step {
	if s := parent.children[string(name)]; s != nil {
		return s
	}
	length := parent.length + 1 + len(name)
	if t.size >= maxPaths || length > maxPathBytes {
		return nil
	}
	if parent.children == nil {
		parent.children = map[string]*step{}
	}
	s := &step{name: string(name), length: length, key: string(appendString(nil, name))}
	parent.children[s.name] = s
	t.size++
	return s
}

// at returns the step of a path, adding it if need be. The empty path, like
// one that does not fit, gives a step that is never met.
func (t *tree) at(path string) *step {
	s := &t.root
	for name := range strings.SplitSeq(path, "/") {
		if s = t.child(s, []byte(name)); s == nil || path == "" {
			return &step{}
		}
	}
	return s
}

// met reports whether the document has this path.
func (t *tree) met(path string) bool { return t.at(path).parent != 0 }

func (t *tree) paths() []string {
	var all []string
	var walk func(prefix string, parent *step)
	walk = func(prefix string, parent *step) {
		for _, s := range parent.children {
			if s.parent != 0 {
				all = append(all, prefix+s.name)
				walk(prefix+s.name+"/", s)
			}
		}
	}
	walk("", &t.root)
	slices.Sort(all)
	return all
}

// expected returns the child of parent that is likely to follow previous, or nil.
func expected(parent, previous *step) *step {
	if previous == nil {
		return parent.first
	}
	return previous.next
}

// learn records that s followed previous in parent.
func learn(parent, previous, s *step) {
	if previous == nil {
		parent.first = s
	} else {
		previous.next = s
	}
}

// plainJSON marks the bytes that need no escape in a string.
var plainJSON = func() (plain [256]bool) {
	for c := ' '; c < 256; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// appendString appends valid UTF-8 as a JSON string.
func appendString(out, text []byte) []byte {
	const digits = "0123456789abcdef"
	out = append(out, '"')
	from := 0
	for i, c := range text {
		if plainJSON[c] {
			continue
		}
		out, from = append(out, text[from:i]...), i+1
		if short := strings.IndexByte("\"\\\n\r\t", c); short >= 0 {
			out = append(out, '\\', `"\nrt`[short])
		} else {
			out = append(out, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		}
	}
	return append(append(out, text[from:]...), '"')
}
