package tables

import (
	"context"
	"slices"
	"strings"

	"flux/internal/store"
)

// Entry is a line of the list of tables.
type Entry struct {
	Table
	Rows *int64 `json:"rows"` // nil for a view, which would have to be run
}

// Column is a column of a table.
type Column struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Comment string `json:"comment"`
}

// Description is all that the database says of a table.
type Description struct {
	Entry
	Key     []string `json:"key"`
	Inputs  []string `json:"inputs"` // the tables that its model reads
	Flux    []string `json:"flux"`   // the families behind those, at any depth
	Columns []Column `json:"columns"`
}

// List returns the tables meant for users.
func List(ctx context.Context, q store.Querier) ([]Entry, error) {
	all, err := All(ctx, q)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(t Table) bool { return t.Schema == store.Staging })
	entries := make([]Entry, len(all))
	for i, table := range all {
		if entries[i], err = count(ctx, q, table); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func count(ctx context.Context, q store.Querier, table Table) (Entry, error) {
	entry := Entry{Table: table}
	if !table.Stored {
		return entry, nil
	}
	err := q.QueryRowContext(ctx, "select count(*) from "+table.Qualified()).Scan(&entry.Rows)
	return entry, err
}

// Describe returns the table of that name, with its columns and lineage.
func Describe(ctx context.Context, q store.Querier, name string) (d Description, err error) {
	table, err := Find(ctx, q, name)
	if err != nil {
		return d, err
	}
	if d.Entry, err = count(ctx, q, table); err != nil {
		return d, err
	}
	for column, list := range map[string]*[]string{"key": &d.Key, "inputs": &d.Inputs, "families": &d.Flux} {
		*list, err = store.Column[string](ctx, q,
			store.OverLedger("select unnest("+column+") from models where schema_name = ? and name = ?"), table.Schema, table.Name)
		if err != nil {
			return d, err
		}
	}
	for i, family := range d.Flux {
		d.Flux[i] = strings.ToUpper(family)
	}
	d.Columns, err = store.Select(ctx, q, func(c *Column) []any { return []any{&c.Name, &c.Type, &c.Comment} }, `
		select column_name, replace(data_type, 'TIMESTAMP WITH TIME ZONE', 'TIMESTAMPTZ'), coalesce(comment, '')
		from duckdb_columns()
		where database_name = ? and schema_name = ? and table_name = ?
		order by column_index`, table.database, table.Schema, table.Name)
	return d, err
}
