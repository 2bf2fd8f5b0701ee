package catalog

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold returns a column name in lower case, without accents or spare blanks,
// and with a space for "_". The SQL macro csv_names does the same.
func Fold(column string) string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case r == '_':
			return ' '
		default:
			return unicode.ToLower(r)
		}
	}, norm.NFD.String(column))
	return strings.Join(strings.Fields(bare), " ")
}
