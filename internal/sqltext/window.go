package sqltext

import (
	"slices"
	"strings"
)

// GuardWindows works around a fault of DuckDB 1.5, which reads stray memory when a window aggregates a struct that
// has a constant field. In a statement that builds a struct, each argument x of a window becomes [x][1]: the same
// value, but written out for every row. The lines stay where they are.
func GuardWindows(sql string) string {
	tokens := Tokens(sql)
	if !buildsStruct(tokens) {
		return sql
	}
	var edits []Edit
	for open := 1; open < len(tokens); open++ {
		if !tokens[open].Is("(") || tokens[open-1].Is("filter", "group") {
			continue
		}
		arguments, closing := Arguments(tokens, open)
		if !isFollowedByOver(tokens, closing) {
			continue
		}
		for _, argument := range arguments {
			for _, value := range valuesIn(argument) {
				edits = append(edits, Around(value, "[", "][1]")...)
			}
		}
	}
	return Apply(sql, edits)
}

// buildsStruct may say yes of a statement that does not.
func buildsStruct(tokens []Token) bool {
	for i, token := range tokens {
		if token.Is("{", "row") && !tokens[max(i-1, 0)].Is("current") || strings.HasPrefix(strings.ToLower(token.Text), "struct") {
			return true
		}
		before := tokens[max(i-1, 0)]
		if isCall := inWord(before.Text[0]) && !before.Is("select", "distinct", "then", "else", "by"); !token.Is("(") || isCall {
			continue
		}
		if items, _ := Arguments(tokens, i); len(items) > 1 && !tokens[i+1].Is("select", "from", "with", "values") {
			return true
		}
	}
	return false
}

func isFollowedByOver(tokens []Token, closing int) bool {
	if closing+2 < len(tokens) && tokens[closing+1].Is("filter") {
		_, closing = Arguments(tokens, closing+2)
	}
	return closing+1 < len(tokens) && tokens[closing+1].Is("over")
}

// valuesIn returns the expressions of an argument such as `distinct a order by b desc`, unless they are plain constants.
func valuesIn(argument []Token) [][]Token {
	if len(argument) > 0 && argument[0].Is("distinct", "all") {
		argument = argument[1:]
	}
	depth := 0
	for i, token := range argument {
		switch next := argument[min(i+1, len(argument)-1)]; {
		case token.Is("(", "[", "{"):
			depth++
		case token.Is(")", "]", "}"):
			depth--
		case depth > 0:
		case token.Is("order") && next.Is("by"):
			return slices.Concat(valuesIn(argument[:i]), valuesIn(argument[i+2:]))
		case token.Is("asc", "desc"), token.Is("nulls") && next.Is("first", "last"), token.Is("ignore", "respect") && next.Is("nulls"):
			return valuesIn(argument[:i])
		}
	}
	if len(argument) == 0 || len(argument) == 1 && (argument[0].Is("*", "null") || strings.ContainsAny(argument[0].Text[:1], "'0123456789")) {
		return nil
	}
	return [][]Token{argument}
}
