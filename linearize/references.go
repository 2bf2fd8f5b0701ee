package linearize

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"flux/internal/fault"
	"flux/internal/sqltext"
	"flux/internal/store"
)

// reference is a place where a query names a table, or a file to read.
type reference struct {
	name   string // of a file, empty if it is not a constant
	offset int
	isFile bool
}

var (
	qualifiers = regexp.MustCompile(`^(?:"?\w+"?[ \t]*\.[ \t]*)+`)
	fileReader = regexp.MustCompile(`^(read_\w+|parquet_\w+|glob|sniff_csv)$`)
)

// query returns the model's SELECT, ready to be put in parentheses. It keeps
// the lines of the file, so that DuckDB's line numbers are the file's.
func (n *node) query() string {
	if last := len(n.tokens) - 1; last >= 0 && n.tokens[last].Text == ";" {
		return n.SQL[:n.tokens[last].Offset] + "\n"
	}
	return n.SQL + "\n"
}

// namedAfterFrom returns the words that follow FROM or JOIN. That is enough for
// the built-in models and macros, and spares each run their parsing.
func namedAfterFrom(tokens []sqltext.Token) []string {
	var names []string
	for i := 1; i < len(tokens); i++ {
		if before := tokens[i-1].Text; before == "from" || before == "join" {
			names = append(names, tokens[i].Text)
		}
	}
	return names
}

// references asks DuckDB's parser what a user's model reads. It also blanks any
// schema in front of a table's name, since the engine binds inputs by name.
func references(ctx context.Context, q store.Querier, m *Model) ([]reference, error) {
	var text string
	if err := q.QueryRowContext(ctx, "select json_serialize_sql(?::varchar)::varchar", m.SQL).Scan(&text); err != nil {
		return nil, err
	}
	var parsed struct {
		Message    string `json:"error_message"`
		Position   string `json:"position"`
		Statements []any  `json:"statements"`
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		return nil, err
	}
	if len(parsed.Statements) != 1 {
		position, _ := strconv.Atoi(parsed.Position)
		runes := []rune(m.SQL)
		cause := parsed.Message
		if cause == "" || strings.HasPrefix(cause, "Only SELECT") {
			cause = "a model is exactly one SELECT, and each PIVOT in it needs its IN (...) list"
		}
		return nil, fault.Usage.Errorf("%s:%d: %s", m.path, m.line(len(string(runes[:min(position, len(runes))]))), cause).
			Hint("mend the model and run again")
	}
	found := referencesIn(parsed.Statements[0], nil)
	slices.SortFunc(found, func(a, b reference) int { return a.offset - b.offset })
	for _, ref := range found {
		if !ref.isFile {
			prefix := qualifiers.FindString(m.SQL[ref.offset:])
			m.SQL = m.SQL[:ref.offset] + strings.Repeat(" ", len(prefix)) + m.SQL[ref.offset+len(prefix):]
		}
	}
	return found, nil
}

func (m *Model) line(offset int) int { return 1 + strings.Count(m.SQL[:offset], "\n") }

// object is a node of DuckDB's syntax tree.
type object map[string]any

func (o object) text(key string) string { text, _ := o[key].(string); return text }
func (o object) name(key string) string { return strings.ToLower(o.text(key)) }
func (o object) list(key string) []any  { list, _ := o[key].([]any); return list }
func (o object) child(key string) object {
	child, _ := o[key].(map[string]any)
	return child
}

// referencesIn walks a syntax tree. ctes are the names that WITH clauses hide.
func referencesIn(tree any, ctes []string) []reference {
	var found []reference
	if list, isList := tree.([]any); isList {
		for _, child := range list {
			found = append(found, referencesIn(child, ctes)...)
		}
	}
	fields, _ := tree.(map[string]any)
	node := object(fields)
	switch table, function := node.name("table_name"), node.child("function"); {
	case node["type"] == "BASE_TABLE" && strings.Contains(table, "."):
		return []reference{{name: node.text("table_name"), isFile: true}}
	case node["type"] == "BASE_TABLE" && (node.name("schema_name") != "" || !slices.Contains(ctes, table)):
		offset, _ := node["query_location"].(float64)
		return []reference{{name: table, offset: int(offset)}}
	case node["type"] == "TABLE_FUNCTION" && fileReader.MatchString(function.name("function_name")) && len(function.list("children")) > 0:
		found = filesIn(function.list("children")[0])
	}
	ctes = append(slices.Clip(ctes), node.name("cte_name")) // a recursive CTE sees itself
	for _, entry := range node.child("cte_map").list("map") {
		cte, _ := entry.(map[string]any)
		found = append(found, referencesIn(cte["value"], ctes)...)
		ctes = append(ctes, object(cte).name("key"))
	}
	for _, key := range slices.Sorted(maps.Keys(node)) {
		if key != "cte_map" {
			found = append(found, referencesIn(node[key], ctes)...)
		}
	}
	return found
}

// filesIn reads the first argument of a function such as read_csv: a path or a list of them.
func filesIn(argument any) []reference {
	fields, _ := argument.(map[string]any)
	node := object(fields)
	if node.name("function_name") != "list_value" {
		return []reference{{name: node.child("value").text("value"), isFile: true}}
	}
	var files []reference
	for _, item := range node.list("children") {
		files = append(files, filesIn(item)...)
	}
	return files
}
