package linearize

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"flux/internal/store"
)

const (
	defaultBatchRows = 150_000
	// A series reads a range of meters at a time. From so many batches on, it gains
	// more from rows in the order of the meters than sorting them costs.
	manyBatches = 12
)

// work is the queries that give a table's new rows, and the rows that these replace.
type work struct {
	batches []binding
	aside   bool // they are many, so the table is built anew beside the old one

	// touched is a table of groups, and match the condition on which a row `t` belongs to
	// one. Those rows are replaced, and no others are written. Without it, all are replaced.
	touched, match string
}

// strategy is how one kind of model divides its work.
type strategy struct {
	whole func(*engine, context.Context, *node) (work, error)
	// changed computes only what the news reach. Without it, whole is used.
	changed func(*engine, context.Context, *node, news) (work, error)
}

func (n *node) strategy() strategy {
	switch {
	case n.parses():
		return strategy{(*engine).everyDocument, (*engine).newDocuments}
	case len(n.grouped()) == 0:
		return strategy{whole: (*engine).oneQuery}
	case n.Kind == kindSeries:
		return strategy{(*engine).everySeries, (*engine).changedSeries}
	default:
		return strategy{(*engine).everyGroup, (*engine).changedGroups}
	}
}

// oneQuery is the strategy of a small table.
func (e *engine) oneQuery(context.Context, *node) (work, error) {
	return work{batches: []binding{{}}}, nil
}

// groupBy returns the columns within whose values a model's rows depend on its inputs.
func (n *node) groupBy() []string {
	switch n.Kind {
	case kindDocument:
		return []string{documentColumn}
	case kindKeyed, kindSeries:
		return n.By
	}
	return nil
}

// grouped returns the inputs that can be read a few groups at a time. The others are
// read whole by every query, and a change in one reaches every row.
func (n *node) grouped() []*node {
	by := n.groupBy()
	if len(by) == 0 || slices.ContainsFunc(n.steps, func(step *node) bool { return step.schema == store.User && !containsAll(step.By, by) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.tables), func(table *node) bool { return !containsAll(table.built.Columns, by) })
}

// sameGroup is the condition that pairs a row `t` with its group in `touched`.
func sameGroup(by []string) string {
	return joinEach(by, " and ", func(column string) string {
		return fmt.Sprintf("t.%s is not distinct from touched.%[1]s", store.Ident(column))
	})
}

// inRanges cuts the grouped inputs into ranges of the last `by` column. When that is a
// date, the table ends up in date order and a new day touches only its end.
func (e *engine) inRanges(ctx context.Context, n *node, inputs binding) ([]binding, error) {
	by := n.groupBy()
	column := store.Ident(by[len(by)-1])
	values := joinEach(slices.Sorted(maps.Keys(inputs)), " union all ", func(name string) string {
		return "select " + column + " as value from (" + inputs[name] + ")"
	})
	// Batches of one size, and as many for each core.
	starts, err := store.Column[string](ctx, e.db, fmt.Sprintf(`
		with counted as (select value, count(*) as rows from (%s) where value is not null group by value),
		sized as (select sum(rows) / (%[3]d * ceil(sum(rows) / %[2]d / %[3]d)) as size from counted having sum(rows) > %[2]d / 4)
		select min(value)::varchar from (select value, floor((sum(rows) over (order by value) - rows) / size) as batch from counted, sized)
		where batch > 0 group by batch order by batch`, values, n.batchRows, e.db.Threads))
	if err != nil || len(starts) == 0 {
		return []binding{inputs}, err
	}
	batches := make([]binding, len(starts)+1)
	for i := range batches {
		var limits []string
		if i > 0 {
			limits = append(limits, column+" >= "+store.Literal(starts[i-1]))
		}
		if i < len(starts) {
			limits = append(limits, column+" < "+store.Literal(starts[i]))
		}
		batches[i] = binding{}
		for name, rows := range inputs {
			batches[i][name] = "select * from (" + rows + ") where " + strings.Join(limits, " and ")
			if i == 0 { // an OR would keep DuckDB from skipping row groups
				batches[i][name] += " union all select * from (" + rows + ") where " + column + " is null"
			}
		}
	}
	return batches, nil
}

// wholeInRanges is inRanges for all the rows.
func (e *engine) wholeInRanges(ctx context.Context, n *node) ([]binding, error) {
	inputs, rows := binding{}, int64(0)
	for _, table := range n.grouped() {
		if table.built.Rows > 0 {
			inputs[table.Name], rows = "select * from "+table.table(), rows+table.built.Rows
		}
	}
	if rows <= int64(n.batchRows)/4 {
		return []binding{{}}, nil
	}
	return e.inRanges(ctx, n, inputs)
}
