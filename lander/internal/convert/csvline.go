package convert

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// lineReader splits CSV text. Unlike encoding/csv it keeps empty lines, ends a
// line at a lone CR, and can accept a quote inside a bare cell without also
// letting an unclosed quote swallow the rest of the file.
type lineReader struct {
	*input
	separator  byte
	cells      [][]byte // of the last line, in UTF-8; valid until the next
	ended      bool     // the last line had its line end
	strayQuote bool     // it ran over several, up to a quote that opens a cell
}

// next reads a line, and reports whether there was one.
func (r *lineReader) next() (bool, error) {
	for !r.done() {
		n, unclosed := r.split(r.head())
		if (unclosed || !r.ended || n == len(r.head())) && !r.eof {
			r.more()
			continue
		}
		line := r.head()[:n]
		switch {
		case unclosed || r.tooLong:
			return false, r.errorf("a quote is never closed")
		case r.strayQuote:
			return false, r.errorf("a quote is not closed before another opens, on a later line")
		case bytes.IndexByte(line, 0) >= 0:
			return false, r.errorf("binary data in a text file")
		case !utf8.Valid(line):
			for i, cell := range r.cells {
				r.cells[i], _ = charmap.Windows1252.NewDecoder().Bytes(cell) // every byte has a meaning
			}
		}
		r.pos += n
		return true, nil
	}
	return false, nil
}

// split cuts the first line of text into cells, and returns its length.
func (r *lineReader) split(text []byte) (n int, unclosed bool) {
	separator := r.separator
	r.cells, r.strayQuote = r.cells[:0], false
	for ; ; n++ {
		var quoted []byte
		if n < len(text) && text[n] == '"' {
			var length int
			if quoted, length = unquoteCell(text[n:]); length == 0 {
				return 0, true
			}
			n += length
		}
		from := n
		for n < len(text) && text[n] != separator && (text[n] > '\r' || text[n] != '\n' && text[n] != '\r') {
			n++
		}
		if cell := text[from:n]; quoted == nil {
			r.cells = append(r.cells, cell)
		} else {
			r.strayQuote = r.strayQuote || len(bytes.TrimSpace(cell)) > 0 && bytes.ContainsAny(quoted, "\r\n")
			r.cells = append(r.cells, append(quoted, cell...))
		}
		if r.ended = n < len(text); !r.ended {
			return n, false
		}
		if text[n] != separator {
			if bytes.HasPrefix(text[n:], []byte("\r\n")) {
				n++
			}
			return n + 1, false
		}
	}
}

// unquoteCell returns a copy of the quoted text that text starts with, and its
// length as written, which is 0 if it never closes.
func unquoteCell(text []byte) (cell []byte, n int) {
	cell = []byte{}
	for n = 1; ; n++ {
		i := bytes.IndexByte(text[n:], '"')
		if i < 0 {
			return nil, 0
		}
		cell, n = append(cell, text[n:n+i]...), n+i+1
		if n == len(text) || text[n] != '"' {
			return cell, n
		}
		cell = append(cell, '"')
	}
}
