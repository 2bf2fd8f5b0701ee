package linearize

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"flux/internal/sqltext"
	"flux/internal/store"
)

// DuckDB takes a relative path from the current folder. In a model it is relative to flux.yaml, like any other.

// notRelative matches a root, a drive, the home folder or a URL.
var notRelative = regexp.MustCompile(`^([/\\~]|\w+:)`)

func inFolder(folder, path string) string {
	if path == "" || notRelative.MatchString(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// withPathsIn returns a model's SQL with a folder before each relative path. files are those that it reads.
func withPathsIn(folder, sql string, files []string) string {
	if len(files) == 0 || filepath.Clean(folder) == "." {
		return sql
	}
	tokens := sqltext.Tokens(sql)
	var edits []sqltext.Edit
	for i := 1; i < len(tokens); i++ {
		if !tokens[i-1].Is("from", "join", ",", "(") {
			continue
		}
		if name := strings.Trim(tokens[i].Text, `'"`); name != tokens[i].Text && slices.Contains(files, name) && !tokens[i-1].Is("(") && isInFrom(tokens[:i]) {
			edits = append(edits, sqltext.Edit{From: tokens[i].Offset, To: tokens[i].End(), Text: store.Literal(inFolder(folder, name))})
		}
		if i+1 < len(tokens) && tokens[i+1].Is("(") && fileReader.MatchString(strings.ToLower(tokens[i].Text)) {
			if arguments, _ := sqltext.Arguments(tokens, i+1); len(arguments) > 0 && len(arguments[0]) > 0 {
				edits = append(edits, pathsIn(folder, arguments[0])...)
			}
		}
	}
	return sqltext.Apply(sql, edits)
}

// isInFrom reports whether what follows some tokens is an item of a FROM clause.
func isInFrom(before []sqltext.Token) bool {
	depth := 0
	for _, token := range slices.Backward(before) {
		switch {
		case token.Is(")", "]", "}"):
			depth++
		case token.Is("(", "[", "{") && depth > 0:
			depth--
		case depth == 0 && token.Is("(", "[", "{", "select", "by", "from", "join"):
			return token.Is("from", "join")
		}
	}
	return false
}

// pathsIn has DuckDB do what inFolder does, since the path or the list of paths may be computed.
func pathsIn(folder string, argument []sqltext.Token) []sqltext.Edit {
	each := "[if(regexp_matches(path, " + store.Literal(notRelative.String()) + "), path, " + store.Literal(folder+"/") + " || path) for path in "
	if first := argument[0]; first.Is("[") || strings.HasPrefix(strings.ToLower(first.Text), "list_") {
		return sqltext.Around(argument, each, "]")
	}
	return sqltext.Around(argument, each+"[", "]]")
}
