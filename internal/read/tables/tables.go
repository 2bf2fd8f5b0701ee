// Package tables describes a database's tables from its own catalog, without
// running any of them.
package tables

import (
	"context"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
)

// Table is a table or a view.
type Table struct {
	Name    string `json:"name"`
	Schema  string `json:"schema"`
	Stored  bool   `json:"stored"` // false for a view
	Comment string `json:"comment"`

	database string // memory, for a step that DefineFor has defined
}

// Qualified returns the table's name for SQL.
func (t Table) Qualified() string {
	return store.Ident(t.database) + "." + store.Ident(t.Schema) + "." + store.Ident(t.Name)
}

// Grain returns the comment's first sentence, which says what a row is.
func (t Table) Grain() string {
	text := strings.Join(strings.Fields(t.Comment), " ")
	if end := strings.Index(text, ". "); end >= 0 {
		return text[:end+1]
	}
	return text
}

// All returns the tables that resolve without a schema, staging included, in
// the order in which they are looked for.
func All(ctx context.Context, q store.Querier) ([]Table, error) {
	return store.Select(ctx, q, func(t *Table) []any { return []any{&t.Name, &t.Schema, &t.Stored, &t.Comment, &t.database} }, `
		select name, schema_name, stored, coalesce(comment, ''), database_name
		from (
			select database_name, schema_name, table_name as name, true as stored, comment from duckdb_tables()
			union all
			select database_name, schema_name, view_name, false, comment from duckdb_views() where not internal
		), (select ['main', 'flux_enedis', 'flux_user', 'flux_raw', 'flux_staging'] as schemas)
		where database_name = ? and schema_name in schemas or database_name = 'memory' and not stored
		order by list_position(schemas, schema_name), name`, store.Catalog)
}

// Find returns the table of that name, in any case, with or without its schema.
func Find(ctx context.Context, q store.Querier, name string) (Table, error) {
	all, err := All(ctx, q)
	if err != nil {
		return Table{}, err
	}
	var names []string
	for _, t := range all {
		if strings.EqualFold(name, t.Name) || strings.EqualFold(name, t.Schema+"."+t.Name) {
			return t, nil
		}
		if t.Schema != store.Staging {
			names = append(names, t.Name)
		}
	}
	return Table{}, Unknown(name, names)
}

// Unknown is the error for a name that is none of those known.
func Unknown(name string, known []string) error {
	err := fault.Usage.Errorf("no table is named %s", name)
	bare := name[strings.LastIndex(name, ".")+1:]
	letters := func(text string) string { return string(slices.Sorted(slices.Values([]rune(strings.ToLower(text))))) }
	for _, candidate := range known {
		// By edit distance alone, flux_r46 is as near to flux_r15 as to flux_r64.
		if strings.EqualFold(candidate, "flux_"+bare) || letters(candidate) == letters(bare) {
			return err.Hint("did you mean %s?", candidate)
		}
	}
	if closest := fault.Closest(bare, known); closest != "" {
		return err.Hint("did you mean %s?", closest)
	}
	return err.Hint("`flux tables` lists them; `flux linearize` builds those that are missing")
}
