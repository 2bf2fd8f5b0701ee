package convert

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// place is where in an XML document some text stands.
type place int

const (
	inContent place = iota
	inAttribute
	inCDATA
)

// characters adds the text up to the next "<" to p.text, and makes sure that
// the byte after that "<" is in the window.
func (p *xmlParser) characters() error {
	rest := p.head()
	n := plainLength(rest)
	if n+1 < len(rest) && rest[n] == '<' {
		p.text = append(p.text, rest[:n]...)
		p.pos += n
		return nil
	}
	if n = p.find("<"); n < 0 || !p.need(n+2) {
		return p.cutShort()
	}
	err := p.appendText(p.head()[:n], inContent)
	if err == nil {
		p.pos += n
	}
	return err
}

// plainLength returns how much of text is valid and stands for itself.
func plainLength(text []byte) int {
	for n := 0; ; n += 2 {
		for n < len(text) && plainXML[text[n]] {
			n++
		}
		// Two-byte characters, which French letters are, need no other check.
		if n+1 >= len(text) || text[n] < 0xC2 || text[n] > 0xDF || text[n+1]&0xC0 != 0x80 {
			return n
		}
	}
}

// plainText is plainLength, or 0 if that much of text might need trimming.
func plainText(text []byte) int {
	if n := plainLength(text); n > 0 && text[0]-'!' <= '~'-'!' && text[n-1]-'!' <= '~'-'!' {
		return n
	}
	return 0
}

// plainLeaf reads at once the commonest of elements, <name>plain text</name>,
// from the end of its name. It does nothing if the element is any other.
func (p *xmlParser) plainLeaf(in *parent, s *step) bool {
	rest := p.buf[p.pos+1:]
	n := plainText(rest)
	text, tag := rest[:n], rest[n:]
	if n == 0 || len(tag) < len(s.name)+3 || s.repeats ||
		tag[0] != '<' || tag[1] != '/' || tag[len(s.name)+2] != '>' || string(tag[2:2+len(s.name)]) != s.name {
		return false
	}
	p.text = append(p.text, text...)
	p.addLeaf(in, s, len(p.text)-n, len(p.text))
	p.nodes[len(p.nodes)-1].plain = true
	p.pos += n + len(s.name) + 4
	return true
}

// plainXML marks the bytes that stand for themselves in any text, and in JSON.
var plainXML = func() (plain [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		plain[c] = !strings.ContainsRune(`<&]"\`, c)
	}
	return plain
}()

// appendText checks raw and adds it to p.text, with its references and line ends resolved.
func (p *xmlParser) appendText(raw []byte, where place) error {
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		switch {
		case r == utf8.RuneError && size == 1:
			return p.notUTF8()
		case !validChar(r):
			return p.errorf("the character %U is not allowed in XML", r)
		case r == ']' && where == inContent && bytes.HasPrefix(raw, []byte("]]>")):
			return p.errorf("]]> outside a CDATA section")
		case r == '&' && where != inCDATA:
			name, _, closed := bytes.Cut(raw[1:min(len(raw), 64)], []byte(";"))
			if r, size = reference(string(name)), len(name)+2; !closed || !validChar(r) {
				return p.errorf("'&' starts no known entity (those of a DTD are never expanded)")
			}
		case isSpace(raw[0]):
			if bytes.HasPrefix(raw, []byte("\r\n")) {
				size = 2
			}
			if where == inAttribute {
				r = ' '
			} else if r == '\r' {
				r = '\n'
			}
		}
		p.text, raw = utf8.AppendRune(p.text, r), raw[size:]
	}
	return nil
}

// reference returns the character that &name; stands for, or 0.
func reference(name string) rune {
	switch name {
	case "lt":
		return '<'
	case "gt":
		return '>'
	case "amp":
		return '&'
	case "apos":
		return '\''
	case "quot":
		return '"'
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 24)
	if !numeric || err != nil {
		return 0
	}
	return rune(code)
}

func validChar(r rune) bool {
	return r >= ' ' && utf8.ValidRune(r) && r != 0xFFFE && r != 0xFFFF || r == '\t' || r == '\n' || r == '\r'
}

// validName completes the check of a name whose ASCII bytes are known to be allowed.
func validName(name []byte) bool {
	local := localName(name)
	if len(local) == 0 || local[0] < 'A' {
		return false
	}
	return bytes.IndexByte(local, ':') < 0 && !bytes.ContainsFunc(name, func(r rune) bool {
		return r >= utf8.RuneSelf && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '·'
	})
}

func localName(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// between passes from opening, which is at pos, to closing. What it returns is
// valid until the window moves.
func (p *xmlParser) between(opening, closing string) ([]byte, error) {
	p.pos += len(opening)
	n := p.find(closing)
	if n < 0 {
		return nil, p.cutShort()
	}
	inside := p.head()[:n]
	p.pos += n + len(closing)
	return inside, nil
}

func (p *xmlParser) comment() error {
	if _, err := p.between("<!--", "--"); err != nil {
		return err
	}
	if !p.at(">") {
		return p.unexpected("'>' after the \"--\" that ends a comment")
	}
	p.pos++
	return nil
}

func (p *xmlParser) commentOrCDATA() error {
	switch {
	case p.at("<!--"):
		return p.comment()
	case p.at("<![CDATA["):
		raw, err := p.between("<![CDATA[", "]]>")
		if err != nil {
			return err
		}
		return p.appendText(raw, inCDATA)
	default:
		return p.errorf("\"<!\" starts neither a comment nor a CDATA section")
	}
}

// doctype passes a document type declaration without reading what it declares.
func (p *xmlParser) doctype() error {
	for open := 0; p.need(1); {
		var err error
		switch c := p.buf[p.pos]; {
		case c == '"' || c == '\'':
			_, err = p.between(string(c), string(c))
		case p.at("<!--"):
			err = p.comment()
		case c == '<':
			p.pos, open = p.pos+1, open+1
		case c == '>':
			if p.pos, open = p.pos+1, open-1; open == 0 {
				return nil
			}
		default:
			p.pos++
		}
		if err != nil {
			return err
		}
	}
	return p.cutShort()
}
