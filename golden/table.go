package golden

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"flux/internal/store"
)

const (
	null        = "null"
	typeInstant = "TIMESTAMP WITH TIME ZONE"
)

type column struct{ name, sqlType string }

// row holds each cell as JSON text. A column that is left out is NULL.
type row map[string]json.RawMessage

// describe returns a table's name with its schema, and its columns.
// It has none if there is no such table.
func describe(ctx context.Context, db *store.DB, table string) (qualified string, columns []column, err error) {
	var schema string
	columns, err = store.Select(ctx, db, func(c *column) []any { return []any{&schema, &c.name, &c.sqlType} }, `
		select schema_name, column_name, data_type from duckdb_columns()
		where database_name = current_database() and schema_name in ('flux_enedis', 'flux_user', 'flux_raw', 'flux_staging') and table_name = ?
		order by column_index`, table)
	return schema + "." + store.Ident(table), columns, err
}

func public(columns []column) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return strings.HasPrefix(c.name, "_") })
}

// actualRows reads some columns of a table, sorted by them.
func actualRows(ctx context.Context, db *store.DB, table string, columns []column) ([]row, error) {
	names, cells := make([]string, len(columns)), make([]string, len(columns))
	for i, c := range columns {
		names[i] = store.Ident(c.name)
		value := "to_json(" + names[i] + ")"
		switch {
		case c.sqlType == typeInstant:
			value = "to_json(replace(" + names[i] + "::varchar, ' ', 'T') || ':00')"
		case isExact(c.sqlType):
			value = names[i] // to_json would pass it through a float
		}
		cells[i] = fmt.Sprintf("to_json(%s)::varchar || ':' || %s::varchar", store.Literal(c.name), value)
	}
	texts, err := store.Column[[]byte](ctx, db, fmt.Sprintf("select '{' || concat_ws(',', %s) || '}' from %s order by %s",
		strings.Join(cells, ", "), table, strings.Join(names, ", ")))
	rows := make([]row, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		err = json.Unmarshal(texts[i], &rows[i])
	}
	return rows, err
}

func isExact(sqlType string) bool {
	return strings.HasSuffix(sqlType, ")") && strings.HasPrefix(sqlType, "DECIMAL") || strings.HasSuffix(sqlType, "HUGEINT")
}

// canonical returns a text that is the same for equal cells of a column:
// instants as instants, numbers by value, and never a number for a string.
func (c column) canonical(cell json.RawMessage) string {
	if len(cell) == 0 {
		return null
	}
	if number, isNumber := new(big.Rat).SetString(string(cell)); isNumber {
		if c.sqlType == "DOUBLE" || c.sqlType == "FLOAT" {
			float, _ := number.Float64()
			return strconv.FormatFloat(float+0, 'g', -1, 64)
		}
		return number.RatString()
	}
	var value any
	if json.Unmarshal(cell, &value) != nil {
		return string(cell)
	}
	if text, isText := value.(string); isText && c.sqlType == typeInstant {
		if instant, err := time.Parse(time.RFC3339Nano, strings.Replace(text, " ", "T", 1)); err == nil {
			return instant.UTC().Format(time.RFC3339Nano)
		}
	}
	text, _ := json.Marshal(value) // it was JSON a moment ago
	return string(text)
}

func (r row) text(name string) string {
	if len(r[name]) == 0 {
		return null
	}
	return string(r[name])
}

// pairs returns `"name": value` for the cells that are not NULL.
func (r row) pairs(columns []column) []string {
	var pairs []string
	for _, c := range columns {
		if text := r.text(c.name); text != null {
			name, _ := json.Marshal(c.name) // a string always encodes
			pairs = append(pairs, string(name)+": "+text)
		}
	}
	return pairs
}
