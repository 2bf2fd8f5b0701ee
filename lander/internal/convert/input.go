package convert

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io"
	"math/bits"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"flux/internal/fault"
	"flux/lander/internal/sniff"
)

const (
	windowBytes   = 128 << 10
	maxTokenBytes = 16 << 20 // one text, tag, comment or CSV line
)

// input is a window on a document's text. A parser reads buf from pos, and
// calls more when a token runs past its end.
type input struct {
	buf []byte
	pos int

	src     io.Reader
	sum     *summer
	hasBOM  bool
	eof     bool
	readErr error // the source failed: nothing can be concluded about the document
	tooLong bool  // a token outgrew maxTokenBytes

	lines, column int // passed before buf
	moves         int // how many times the window has moved
}

// summer hashes and counts what is read through it.
type summer struct {
	r     io.Reader
	hash  hash.Hash
	bytes int64
}

func (s *summer) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	s.hash.Write(p[:n])
	s.bytes += int64(n)
	return n, err
}

// newInput fills the first window and follows a byte order mark.
func newInput(r io.Reader, window []byte) *input {
	sum := &summer{r: r, hash: sha256.New()}
	in := &input{buf: window[:0], src: sum, sum: sum}
	in.more()
	switch {
	case bytes.HasPrefix(in.buf, []byte("\xef\xbb\xbf")):
		in.pos, in.column, in.hasBOM = 3, -3, true
	case sniff.IsUTF16(in.buf):
		in.decode(unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM))
		in.hasBOM = true
	}
	return in
}

// decode starts again from pos, reading another encoding than UTF-8.
func (in *input) decode(from encoding.Encoding) {
	var rest io.Reader = bytes.NewReader(bytes.Clone(in.head()))
	if !in.eof {
		rest = io.MultiReader(rest, in.src)
	}
	in.src = transform.NewReader(rest, from.NewDecoder())
	in.buf, in.pos, in.eof = in.buf[:0], 0, false
	in.more()
}

// head returns the unread part of the window.
func (in *input) head() []byte { return in.buf[in.pos:] }

// more drops what is before pos, and reports whether it could add to the rest.
func (in *input) more() bool {
	if in.eof {
		return false
	}
	in.moves++
	in.lines, in.column = in.position()
	kept := copy(in.buf, in.head())
	in.buf, in.pos = in.buf[:kept], 0
	if kept >= maxTokenBytes {
		in.tooLong, in.eof = true, true
		return false
	}
	if kept > cap(in.buf)/2 {
		in.buf = append(make([]byte, 0, 2*cap(in.buf)), in.buf...)
	}
	// Not io.ReadFull, which hides a source's own io.ErrUnexpectedEOF.
	for !in.eof && len(in.buf) < cap(in.buf) {
		n, err := in.src.Read(in.buf[len(in.buf):cap(in.buf)])
		in.buf, in.eof = in.buf[:len(in.buf)+n], err != nil
		if err != nil && !errors.Is(err, io.EOF) {
			in.readErr = err
		}
	}
	return len(in.buf) > kept
}

// need reports whether n bytes can be read from pos.
func (in *input) need(n int) bool {
	for len(in.buf)-in.pos < n {
		if !in.more() {
			return false
		}
	}
	return true
}

// at reports whether text comes next.
func (in *input) at(text string) bool {
	return in.need(len(text)) && string(in.buf[in.pos:in.pos+len(text)]) == text
}

// find returns how far from pos the next occurrence of text is, or -1.
func (in *input) find(text string) int {
	for {
		if i := bytes.Index(in.head(), []byte(text)); i >= 0 || !in.more() {
			return i
		}
	}
}

// skipSpace moves to the next byte that is not white space and returns it.
// It returns 0 at the end.
func (in *input) skipSpace() byte {
	for {
		buf, i := in.buf, in.pos
		for i < len(buf) {
			if c := buf[i]; c > ' ' || !isSpace(c) {
				in.pos = i
				return c
			}
			// Indentation is most of an Enedis JSON file: take it by words.
			for i++; i+8 <= len(buf); i += 8 {
				if other := binary.LittleEndian.Uint64(buf[i:]) ^ 0x2020202020202020; other != 0 {
					i += bits.TrailingZeros64(other) / 8
					break
				}
			}
		}
		if in.pos = i; !in.more() {
			return 0
		}
	}
}

func (in *input) done() bool { return !in.need(1) }

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// position counts the lines before pos, and the bytes before it on its line.
func (in *input) position() (lines, column int) {
	passed := in.buf[:in.pos]
	lines = bytes.Count(passed, []byte{'\n'})
	if lines == 0 {
		return in.lines, in.column + in.pos
	}
	return in.lines + lines, in.pos - bytes.LastIndexByte(passed, '\n') - 1
}

// errorf rejects the document for what is at pos.
func (in *input) errorf(format string, args ...any) *fault.Error {
	cause := fmt.Sprintf(format, args...)
	if in.tooLong {
		cause = fmt.Sprintf("a single value or line is over %d MB", maxTokenBytes>>20)
	}
	lines, column := in.position()
	return rejected("line %d, column %d: %s", lines+1, column+1, cause)
}

// unexpected rejects the document because what is at pos is not what was wanted.
func (in *input) unexpected(wanted string) error {
	if in.done() {
		return in.cutShort()
	}
	found, _ := utf8.DecodeRune(in.head())
	return in.errorf("found %s instead of %s", fault.Private(fmt.Sprintf("%q", found)), wanted)
}

func (in *input) cutShort() error {
	if !in.tooLong {
		in.pos = len(in.buf)
	}
	return in.errorf("the document is cut short")
}

func (in *input) notUTF8() error {
	return in.errorf("the text is not valid UTF-8").Hint("save the file as UTF-8, or get it again from its sender")
}

func (in *input) tooDeep(limit int) error {
	return in.errorf("nested more than %d deep", limit).Hint("if the file is genuine, raise limits.depth in flux.yaml")
}
