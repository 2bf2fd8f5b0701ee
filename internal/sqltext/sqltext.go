// Package sqltext cuts SQL into tokens. It does not parse: DuckDB does.
package sqltext

import "strings"

// Token is a word, a quoted text or name, or any other character.
type Token struct {
	Text   string
	Offset int
}

// Tokens returns the tokens of some SQL, without its comments and white space.
func Tokens(sql string) []Token {
	var tokens []Token
	for at := 0; at < len(sql); {
		rest := sql[at:]
		n, kept := 1, true
		switch c := rest[0]; {
		case c <= ' ':
			kept = false
		case strings.HasPrefix(rest, "--"):
			n, kept = through(rest, 2, "\n"), false
		case strings.HasPrefix(rest, "/*"):
			n, kept = through(rest, 2, "*/"), false
		case strings.HasPrefix(rest, "$$"):
			n = through(rest, 2, "$$")
		case c == '\'' || c == '"':
			n = through(rest, 1, rest[:1])
		case c|0x20 == 'e' && strings.HasPrefix(rest[1:], "'"):
			n = throughEscaped(rest)
		case inWord(c):
			for n < len(rest) && inWord(rest[n]) {
				n++
			}
		}
		if kept {
			tokens = append(tokens, Token{rest[:n], at})
		}
		at += n
	}
	return tokens
}

// Plain returns the tokens alone, which two texts share if they differ only in comments and layout.
func Plain(tokens []Token) string {
	var text strings.Builder
	for _, token := range tokens {
		text.WriteString(token.Text)
		text.WriteByte(' ')
	}
	return text.String()
}

// through returns the length of text up to and including the next end after from.
func through(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

// throughEscaped is through for e'...', in which a backslash protects a quote.
func throughEscaped(text string) int {
	for n := 2; n < len(text); n++ {
		switch text[n] {
		case '\\':
			n++
		case '\'':
			return n + 1
		}
	}
	return len(text)
}

func inWord(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' || c >= 0x80 }
