package output

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// screen is what a destination can show. The zero screen is a pipe or a file.
type screen struct {
	width  int
	colour bool
}

const (
	bold = "\x1b[1m"
	dim  = "\x1b[2m"
)

func screenOf(w io.Writer) screen {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return screen{}
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width <= 0 {
		width = 80
	}
	// Windows's older consoles set no TERM, and print escapes as they are.
	kind := os.Getenv("TERM")
	return screen{width: width, colour: os.Getenv("NO_COLOR") == "" && kind != "" && kind != "dumb"}
}

func (s screen) paint(style, text string) string {
	if !s.colour || style == "" || text == "" {
		return text
	}
	return style + text + "\x1b[0m"
}

// visible spells out the characters that would drive a terminal or break a line.
func visible(text string) string {
	hidden := func(r rune) bool { return unicode.IsControl(r) || (r > 0x600 && unicode.Is(unicode.Bidi_Control, r)) }
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if hidden(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Printable keeps a name or value that came from a file from driving the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
