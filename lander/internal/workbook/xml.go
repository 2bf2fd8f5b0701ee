package workbook

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	maxItemBytes = 16 << 20 // of one row or shared text
	maxListBytes = 64 << 20 // of a part that is read whole, such as the styles
	maxDepth     = 100
)

// xmlReader reads one part of a workbook, in bounded memory.
type xmlReader struct {
	decoder *xml.Decoder
	input   *io.LimitedReader // its limit is renewed for each item
	depth   int
}

// readPart opens a part for read, and names it in an error.
func (b *Book) readPart(name string, read func(*xmlReader) error) error {
	part := b.parts[name]
	if part == nil {
		return fmt.Errorf("%s is missing", name)
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	r := &xmlReader{input: &io.LimitedReader{R: content, N: maxItemBytes}}
	r.decoder = xml.NewDecoder(r.input)
	r.decoder.CharsetReader = charset.NewReaderLabel
	err = read(r)
	if r.input.N == 0 {
		return overLimit("a row, a text or the styles of the workbook are too large")
	}
	if _, malformed := errors.AsType[*xml.SyntaxError](err); malformed || errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// decode reads a small part into a struct.
func (r *xmlReader) decode(into any) error {
	r.input.N = maxListBytes
	return r.decoder.Decode(into)
}

// next returns the next token, which is valid until the one after.
func (r *xmlReader) next() (xml.Token, error) {
	token, err := r.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		r.depth++
	case xml.EndElement:
		r.depth--
	}
	if r.depth > maxDepth {
		return nil, errors.New("its XML is nested too deep")
	}
	return token, err
}

// each calls item on the elements of this name, and reads on until the root closes.
func (r *xmlReader) each(name string, item func(xml.StartElement) error) error {
	for {
		r.input.N = maxItemBytes
		token, err := r.next()
		if err != nil {
			return err
		}
		if _, isEnd := token.(xml.EndElement); isEnd && r.depth == 0 {
			return nil
		}
		if start, isStart := token.(xml.StartElement); isStart && start.Name.Local == name {
			if err := item(start); err != nil {
				return err
			}
		}
	}
}

// children calls child on each element inside the one that has just opened. What child leaves unread is skipped.
func (r *xmlReader) children(child func(xml.StartElement) error) error {
	for inside := r.depth; r.depth >= inside; {
		token, err := r.next()
		if err != nil {
			return err
		}
		if start, isStart := token.(xml.StartElement); isStart && r.depth == inside+1 {
			if err := child(start); err != nil {
				return err
			}
		}
	}
	return nil
}

// text returns that of the element that has just opened.
func (r *xmlReader) text() (string, error) {
	var text strings.Builder
	for inside := r.depth; r.depth >= inside; {
		token, err := r.next()
		if err != nil {
			return "", err
		}
		if data, isText := token.(xml.CharData); isText {
			text.Write(data)
		}
	}
	return unescape(text.String()), nil
}

// richText joins the runs of a text that may have several styles, without its phonetic guide.
func (r *xmlReader) richText() (string, error) {
	var whole strings.Builder
	var add func(xml.StartElement) error
	add = func(child xml.StartElement) error {
		switch child.Name.Local {
		case "r":
			return r.children(add)
		case "t":
			text, err := r.text()
			whole.WriteString(text)
			return err
		}
		return nil
	}
	err := r.children(add)
	return whole.String(), err
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescape restores the characters that XML cannot hold, such as _x000D_ for a carriage return.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // as the pattern has it
		return string(rune(code))
	})
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
