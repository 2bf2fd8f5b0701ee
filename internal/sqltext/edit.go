package sqltext

import (
	"cmp"
	"slices"
	"strings"
)

// End returns the offset that follows a token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// Is reports whether a token is one of these words or signs, in any letter case.
func (t Token) Is(texts ...string) bool { return slices.Contains(texts, strings.ToLower(t.Text)) }

// Arguments cuts what follows the bracket at open into its items, and returns the index of the bracket that closes it.
func Arguments(tokens []Token, open int) (items [][]Token, closing int) {
	depth, start := 0, open+1
	for at := start; at < len(tokens); at++ {
		switch token := tokens[at]; {
		case token.Is("(", "[", "{"):
			depth++
		case token.Is(")", "]", "}") && depth > 0:
			depth--
		case token.Is(")", "]", "}"):
			return append(items, tokens[start:at]), at
		case token.Is(",") && depth == 0:
			items, start = append(items, tokens[start:at]), at+1
		}
	}
	return nil, len(tokens)
}

// Edit puts a text in the place of the bytes from one offset to another.
type Edit struct {
	From, To int
	Text     string
}

// Around returns the edits that enclose some tokens.
func Around(tokens []Token, before, after string) []Edit {
	start, end := tokens[0].Offset, tokens[len(tokens)-1].End()
	return []Edit{{start, start, before}, {end, end, after}}
}

// Apply makes edits that do not overlap.
func Apply(sql string, edits []Edit) string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.From, b.From) })
	var text strings.Builder
	at := 0
	for _, edit := range edits {
		text.WriteString(sql[at:edit.From] + edit.Text)
		at = edit.To
	}
	return text.String() + sql[at:]
}
