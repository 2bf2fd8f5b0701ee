package linearize

import (
	"context"
	"errors"
	"slices"
	"strings"

	"flux/internal/store"
)

// binding gives the rows that stand for some of a model's inputs in one query.
// The other inputs are read whole.
type binding map[string]string

// bound returns the model's query with its inputs in place: common table
// expressions of the same names, so that the file runs as it is written.
func (n *node) bound(rows binding) string {
	var ctes []string
	input := func(name, whole string) {
		query, given := rows[name]
		if !given {
			query = "select * from " + whole
		}
		ctes = append(ctes, store.Ident(name)+" as not materialized ("+strings.ReplaceAll(query, "\n", " ")+")")
	}
	for _, name := range n.ledger {
		if family, isRaw := strings.CutPrefix(name, rawPrefix); isRaw {
			input(name, "("+store.RawRows(family)+")")
		} else {
			input(name, store.Relation(name))
		}
	}
	for _, table := range n.tables {
		input(table.Name, table.table())
	}
	for _, step := range n.steps {
		how := " as not materialized ("
		if step.Kind == kindStep && n.timesRead(step) > 1 { // a view is cheaper to read again than to hold
			how = " as materialized ("
		}
		ctes = append(ctes, store.Ident(step.Name)+how+step.query()+")")
	}
	if len(ctes) == 0 {
		return "select * from (" + n.query() + ")"
	}
	return "with " + strings.Join(ctes, ", ") + " select * from (" + n.query() + ")"
}

// timesRead counts the places where a model and its steps name one of these.
func (n *node) timesRead(step *node) (times int) {
	for _, reader := range append(slices.Clip(n.steps), n) {
		for _, name := range namedAfterFrom(reader.tokens) {
			if name == step.Name {
				times++
			}
		}
	}
	return times
}

// locate returns the model that a line of a bound query is in, and its line there.
func (n *node) locate(line int) (*node, int) {
	for _, step := range n.steps {
		lines := strings.Count(step.query(), "\n")
		if line <= lines {
			return step, line
		}
		line -= lines
	}
	return n, line
}

func (n *node) rawInputs() []string {
	return slices.DeleteFunc(slices.Clone(n.ledger), func(name string) bool { return !strings.HasPrefix(name, rawPrefix) })
}

// noRaw binds the raw inputs to no row, which spares planning over every part.
func (n *node) noRaw() binding {
	rows := binding{}
	for _, name := range n.rawInputs() {
		rows[name] = store.NoRawRows
	}
	return rows
}

func columnsOf(ctx context.Context, q store.Querier, table string) ([]string, error) {
	rows, err := q.QueryContext(ctx, "select * from "+table+" limit 0")
	if err != nil {
		return nil, err
	}
	columns, err := rows.Columns()
	return columns, errors.Join(err, rows.Err(), rows.Close())
}

func idents(names []string) string { return joinEach(names, ", ", store.Ident) }

func joinEach(items []string, separator string, write func(string) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return strings.Join(written, separator)
}
