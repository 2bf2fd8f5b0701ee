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
	"flux/internal/store"
)

// reference is a place where a query names a table.
type reference struct {
	name   string
	offset int
}

var (
	qualifiers = regexp.MustCompile(`^(?:"?\w+"?[ \t]*\.[ \t]*)+`)
	terminator = regexp.MustCompile(`;(?:\s|--[^\n]*)*$`)
)

// query returns the model's SELECT, ready to be put in parentheses. It keeps
// the lines of the file, so that DuckDB's line numbers are the file's.
func (m *Model) query() string { return terminator.ReplaceAllString(m.SQL, "") + "\n" }

// references asks DuckDB's parser which tables a model reads. It also blanks
// any schema in front of their names, since the engine binds inputs by name.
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
	found := tablesIn(parsed.Statements[0], nil)
	slices.SortFunc(found, func(a, b reference) int { return a.offset - b.offset })
	for _, ref := range found {
		prefix := qualifiers.FindString(m.SQL[ref.offset:])
		m.SQL = m.SQL[:ref.offset] + strings.Repeat(" ", len(prefix)) + m.SQL[ref.offset+len(prefix):]
	}
	return found, nil
}

func (m *Model) line(offset int) int { return 1 + strings.Count(m.SQL[:offset], "\n") }

// tablesIn walks a syntax tree. ctes are the names that WITH clauses hide.
func tablesIn(tree any, ctes []string) []reference {
	var found []reference
	switch node := tree.(type) {
	case []any:
		for _, child := range node {
			found = append(found, tablesIn(child, ctes)...)
		}
	case map[string]any:
		name := func(of map[string]any, key string) string { text, _ := of[key].(string); return strings.ToLower(text) }
		if node["type"] == "BASE_TABLE" && (name(node, "schema_name") != "" || !slices.Contains(ctes, name(node, "table_name"))) {
			offset, _ := node["query_location"].(float64)
			return []reference{{name(node, "table_name"), int(offset)}}
		}
		ctes = append(slices.Clip(ctes), name(node, "cte_name")) // a recursive CTE sees itself
		with, _ := node["cte_map"].(map[string]any)
		entries, _ := with["map"].([]any)
		for _, entry := range entries {
			cte, _ := entry.(map[string]any)
			found = append(found, tablesIn(cte["value"], ctes)...)
			ctes = append(ctes, name(cte, "key"))
		}
		for _, key := range slices.Sorted(maps.Keys(node)) {
			if key != "cte_map" {
				found = append(found, tablesIn(node[key], ctes)...)
			}
		}
	}
	return found
}
