package convert

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"flux/internal/fault"

	"golang.org/x/net/html/charset"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)["']`)

// xmlParser checks that a document is well formed and builds its nodes.
// It never reads a DTD, so no entity can bring in a file or multiply.
type xmlParser struct {
	*input
	builder
	maxDepth int
	names    []byte // of the open elements, as written
}

func (j *job) xml(space *workspace) (*Result, error) {
	p := &xmlParser{input: j.in, maxDepth: j.maxDepth}
	p.builder = builder{body: j.body, nodes: append(space.nodes[:0], node{step: &p.root}), text: space.text[:0]}
	defer func() { space.nodes, space.text = p.nodes, p.text }()

	// A file in an unknown encoding is still told from another flux by its root.
	encodingErr := p.followDeclaration()
	err := p.misc(true)
	var root []byte
	if err == nil {
		root, err = p.startTag()
	}
	if err != nil {
		return nil, j.broken(err, false)
	}
	rootName := string(localName(root))
	e, known := j.entryOfRoot(rootName)
	other := "XML of another kind" + fault.Private(", whose root element is <"+rootName+">")
	switch {
	case !known && !j.claimed:
		return nil, Unknown(other)
	case encodingErr != nil:
		return nil, encodingErr
	}
	p.watch(e)
	if err := p.document(root); err != nil {
		return nil, err
	}
	switch {
	case !known:
		return nil, j.unknownFlux(other)
	case p.contradicts(e):
		return nil, Unknown("the XML of another flux")
	}
	p.frame()
	if j.name.ByPattern && e.Repeats == "" {
		p.entries = 1
	}
	return j.result(e, &p.tree, p.entries), nil
}

// followDeclaration switches to the declared encoding. A byte order mark, or
// the fact that the declaration could be read as it is, overrules it.
func (p *xmlParser) followDeclaration() error {
	match := declaredEncoding.FindSubmatch(p.head()[:min(len(p.head()), 512)])
	if match == nil || p.hasBOM {
		return nil
	}
	from, name := charset.Lookup(string(match[1]))
	switch {
	case from == nil || name == "replacement":
		return p.errorf("unknown encoding %q", match[1]).Hint("save the file as UTF-8")
	case !strings.HasPrefix(name, "utf-"):
		p.decode(from)
	}
	return nil
}

func (p *xmlParser) document(root []byte) error {
	p.names = append(p.names, root...)
	if err := p.element(0, 0, 1); err != nil {
		return err
	}
	if err := p.misc(false); err != nil {
		return err
	}
	if !p.done() {
		return p.unexpected("the end of the document")
	}
	return nil
}

// misc skips what may stand before or after the root element.
func (p *xmlParser) misc(prolog bool) error {
	for {
		var err error
		switch p.skipSpace(); {
		case p.at("<?"):
			_, err = p.between("<?", "?>")
		case p.at("<!--"):
			err = p.comment()
		case prolog && p.at("<!DOCTYPE"):
			err = p.doctype()
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// startTag passes "<" and a name, which is valid until the window moves.
func (p *xmlParser) startTag() ([]byte, error) {
	if !p.at("<") {
		return nil, p.unexpected("an element")
	}
	p.pos++
	return p.name()
}

// element reads what follows the name of node n, which starts at nameAt in
// names, up to and including its end tag.
func (p *xmlParser) element(n int32, nameAt, depth int) error {
	p.opened++
	self := parent{node: n, serial: p.opened}
	if p.pos < len(p.buf) && p.buf[p.pos] == '>' {
		p.pos++
	} else if empty, err := p.attributes(&self); empty || err != nil {
		return err
	}

	var previous *step
	var mixed []byte // text that stands beside child elements
	textAt := len(p.text)
	for {
		if len(p.text) == textAt && mixed == nil {
			p.skipSpace()
		}
		if p.pos+1 >= len(p.buf) || p.buf[p.pos] != '<' {
			if err := p.characters(); err != nil {
				return err
			}
		}
		var err error
		switch p.buf[p.pos+1] {
		case '/':
			p.setText(&self, textAt, mixed)
			return p.endTag(p.names[nameAt:])
		case '!':
			err = p.commentOrCDATA()
		case '?':
			_, err = p.between("<?", "?>")
		default:
			if len(p.text) > textAt {
				mixed, p.text = append(mixed, p.text[textAt:]...), p.text[:textAt]
			}
			if depth >= p.maxDepth {
				return p.tooDeep(p.maxDepth)
			}
			previous, err = p.childElement(&self, previous, depth+1)
			textAt = len(p.text)
		}
		if err != nil {
			return err
		}
		if len(mixed)+len(p.text)+len(p.nodes)*nodeBytes > maxWholeBytes {
			return tooLarge()
		}
	}
}

func (p *xmlParser) childElement(in *parent, previous *step, depth int) (*step, error) {
	nameAt, owner := len(p.names), p.nodes[in.node].step
	s, rest := expected(owner, previous), p.buf[p.pos+1:]
	found := s.opens(rest)
	if !found {
		s, found = previous, previous.opens(rest)
	}
	if found {
		if p.pos += 1 + len(s.name); p.plainLeaf(in, s) {
			return s, nil
		}
		p.names = append(p.names, s.name...)
	} else {
		name, err := p.startTag()
		if err != nil {
			return nil, err
		}
		if s = p.child(owner, localName(name)); s == nil {
			return nil, p.tooManyNames()
		}
		learn(owner, previous, s)
		if len(name) == len(s.name) && p.buf[p.pos] == '>' && p.plainLeaf(in, s) {
			return s, nil
		}
		p.names = append(p.names, name...)
	}

	n, textAt := p.add(s), len(p.text)
	if err := p.element(n, nameAt, depth); err != nil {
		return nil, err
	}
	p.names = p.names[:nameAt]
	if s.repeats {
		return s, p.addEntry(in, n, textAt)
	}
	p.link(in, n)
	return s, nil
}

// opens reports whether text starts with the step's name and ">".
func (s *step) opens(text []byte) bool {
	return s != nil && len(text) > len(s.name) && text[len(s.name)] == '>' && string(text[:len(s.name)]) == s.name
}

func (p *xmlParser) endTag(open []byte) error {
	if rest := p.buf[p.pos+2:]; len(rest) > len(open) && rest[len(open)] == '>' && bytes.Equal(rest[:len(open)], open) {
		p.pos += len(open) + 3
		return nil
	}
	p.pos += 2
	name, err := p.name()
	switch {
	case err != nil:
		return err
	case !bytes.Equal(name, open):
		return p.errorf("an element is not closed%s", fault.Private(fmt.Sprintf(": <%s> ends with </%s>", open, name)))
	case p.skipSpace() != '>':
		return p.unexpected("'>'")
	}
	p.pos++
	return nil
}

// attributes reads the rest of a start tag, and reports whether it ends the element.
func (p *xmlParser) attributes(of *parent) (empty bool, err error) {
	for {
		spaced := p.need(1) && isSpace(p.buf[p.pos])
		switch c := p.skipSpace(); {
		case c == '>':
			p.pos++
			return false, nil
		case p.at("/>"):
			p.pos += 2
			return true, nil
		case !spaced:
			return false, p.unexpected("'>'")
		}
		if err := p.attribute(of); err != nil {
			return false, err
		}
	}
}

func (p *xmlParser) attribute(of *parent) error {
	name, err := p.name()
	if err != nil {
		return err
	}
	// xsi:nil only says that an element is empty, which lands as null anyway.
	ignored := string(name) == "xmlns" || bytes.HasPrefix(name, []byte("xmlns:")) || string(name) == "xsi:nil"
	var s *step
	if !ignored {
		var short [64]byte
		if s = p.child(p.nodes[of.node].step, append(append(short[:0], '@'), localName(name)...)); s == nil {
			return p.tooManyNames()
		}
		if s.parent == of.serial {
			return p.errorf("an attribute is given twice%s", fault.Private(": "+string(name)))
		}
	}
	if p.skipSpace() != '=' {
		return p.unexpected("'='")
	}
	p.pos++
	quote := `"`
	if c := p.skipSpace(); c == '\'' {
		quote = "'"
	} else if c != '"' {
		return p.unexpected("a quoted value")
	}
	raw, err := p.between(quote, quote)
	if err != nil {
		return err
	}
	if slices.Contains(raw, '<') {
		return p.errorf("'<' in the value of an attribute")
	}
	textAt := len(p.text)
	if err := p.appendText(raw, inAttribute); err != nil || ignored {
		p.text = p.text[:textAt]
		return err
	}
	p.addLeaf(of, s, textAt, len(p.text))
	return nil
}

// name passes a name, which is valid until the window moves.
func (p *xmlParser) name() ([]byte, error) {
	n := 0
	for ; p.pos+n < len(p.buf) || p.more(); n++ {
		c := p.buf[p.pos+n]
		starts := (c|0x20)-'a' < 26 || c == '_' || c >= utf8.RuneSelf
		continues := c-'0' <= 10 || c == '-' || c == '.' // ':' follows '9'
		if !starts && (!continues || n == 0) {
			break
		}
	}
	name := p.head()[:n]
	switch {
	case n == len(p.head()):
		return nil, p.cutShort()
	case n == 0:
		return nil, p.unexpected("a name")
	case !validName(name):
		return nil, p.errorf("a name is not valid%s", fault.Private(fmt.Sprintf(": %q", name)))
	}
	p.pos += n
	return name, nil
}

func (p *xmlParser) tooManyNames() error {
	return p.errorf("an element's path is too long, or there are more than %d different ones", maxPaths)
}
