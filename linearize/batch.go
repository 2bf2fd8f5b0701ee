package linearize

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"flux/internal/store"
)

// batchRows bounds the input rows that one query over typed rows takes.
const batchRows = 250_000

// binding gives the rows that stand for some of a model's inputs in one query.
// The other inputs are read whole.
type binding map[string]string

// bound returns the model's query with its inputs in place. All that it adds
// sits on the first line, so that errors keep the file's line numbers.
func (n *node) bound(rows binding) string {
	if len(n.inputs) == 0 {
		return "select * from (" + n.query() + ")"
	}
	ctes := make([]string, len(n.inputs))
	for i, name := range n.inputs {
		query, given := rows[name]
		if !given {
			query = "select * from " + n.relation(name)
		}
		ctes[i] = store.Ident(name) + " as not materialized (" + strings.ReplaceAll(query, "\n", " ") + ")"
	}
	return "with " + strings.Join(ctes, ", ") + " select * from (" + n.query() + ")"
}

// relation returns the full name of one of the model's inputs.
func (n *node) relation(input string) string {
	for _, parent := range n.parents {
		if parent.Name == input {
			return parent.table()
		}
	}
	if strings.HasPrefix(input, rawPrefix) {
		return "flux_raw." + store.Ident(input)
	}
	return "flux_private." + input
}

func (n *node) rawInputs() []string {
	return slices.DeleteFunc(slices.Clone(n.inputs), func(name string) bool { return !strings.HasPrefix(name, rawPrefix) })
}

// noRaw binds the raw inputs to no row, which spares planning over every part.
func (n *node) noRaw() binding {
	rows := binding{}
	for _, name := range n.rawInputs() {
		rows[name] = store.RawRows(nil)
	}
	return rows
}

// work is the queries that give a table's new rows.
type work struct {
	batches []binding
	// touched names a table of the `by` values whose rows are replaced. It is
	// empty when the batches give the whole table.
	touched string
	nulls   bool // touched holds a NULL
}

// match is the condition that pairs a row with its group in touched.
func (w work) match(by []string) string {
	operator := " = "
	if w.nulls { // slower, since it cannot skip row groups
		operator = " is not distinct from "
	}
	terms := make([]string, len(by))
	for i, column := range by {
		terms[i] = "t." + store.Ident(column) + operator + "touched." + store.Ident(column)
	}
	return strings.Join(terms, " and ")
}

// divide splits a model's work into batches, over new documents only if it is
// incremental and its kind allows.
func (e *engine) divide(ctx context.Context, n *node, incremental bool) (work, error) {
	var w work
	roots, local, err := e.roots(ctx, n, n.By)
	if err != nil || !local || n.Kind == kindTable {
		return work{batches: []binding{{}}}, err
	}
	since, groups := int64(0), int64(0)
	if incremental {
		since = n.state.builtThrough
		w.touched = "memory.main." + store.Ident("touched_"+n.Name)
		if groups, w.nulls, err = e.findTouched(ctx, n, roots, w.touched); err != nil {
			return w, err
		}
	}
	if len(n.rawInputs()) > 0 {
		w.batches, err = e.byPart(ctx, n, since)
		return w, err
	}
	if incremental && groups == 0 {
		return w, nil
	}
	only := ""
	if incremental {
		if only, err = e.onlyTouched(ctx, n, w); err != nil {
			return w, err
		}
	}
	inputs := binding{}
	for _, parent := range n.parents {
		inputs[parent.Name] = "select * from " + parent.table() + only
	}
	if n.Kind == kindDocument { // its own root, and reads only document models
		roots = n.parents
	}
	few := incremental && groups < batchRows/20
	if !few {
		few, err = e.fewRows(ctx, roots)
	}
	if few || err != nil {
		w.batches = []binding{inputs}
		return w, err
	}
	w.batches, err = e.byRange(ctx, n, inputs)
	return w, err
}

// fewRows reports whether the tables make one batch, even once a view has unnested them.
func (e *engine) fewRows(ctx context.Context, tables []*node) (few bool, err error) {
	counts := make([]string, len(tables))
	for i, n := range tables {
		counts[i] = "(select count(*) from " + n.table() + ")"
	}
	err = e.db.QueryRowContext(ctx, fmt.Sprintf("select %s < %d", strings.Join(sortedSet(counts), " + "), batchRows/3)).Scan(&few)
	return few, err
}

// onlyTouched returns what follows an input's name to keep the touched groups.
// The range says nothing more than the join, but reaches inside a view that groups.
func (e *engine) onlyTouched(ctx context.Context, n *node, w work) (string, error) {
	join := " as t semi join " + w.touched + " as touched on " + w.match(n.By)
	if w.nulls || !slices.ContainsFunc(n.parents, (*node).isView) {
		return join, nil
	}
	column := store.Ident(n.By[len(n.By)-1])
	var first, last string
	err := e.db.QueryRowContext(ctx, fmt.Sprintf("select min(%s)::varchar, max(%[1]s)::varchar from %s", column, w.touched)).Scan(&first, &last)
	return join + " where t." + column + " between " + store.Literal(first) + " and " + store.Literal(last), err
}

// roots returns the document models from which the groups of `by` stem. local
// is false if some input on the way does not keep those groups apart.
func (e *engine) roots(ctx context.Context, n *node, by []string) (roots []*node, local bool, err error) {
	if n.Kind == kindDocument {
		if slices.Equal(by, n.By) {
			return []*node{n}, true, nil
		}
		columns, err := columnsOf(ctx, e.db, n.table())
		return []*node{n}, containsAll(columns, by), err
	}
	if !containsAll(n.By, by) || len(n.rawInputs()) > 0 || slices.ContainsFunc(n.inputs, func(name string) bool { return ledgerInputs[name] }) {
		return nil, false, nil
	}
	for _, parent := range n.parents {
		more, local, err := e.roots(ctx, parent, by)
		if err != nil || !local {
			return nil, false, err
		}
		roots = append(roots, more...)
	}
	return roots, len(roots) > 0, nil
}

// findTouched lists in a new table the groups that new deliveries belong to.
func (e *engine) findTouched(ctx context.Context, n *node, roots []*node, table string) (groups int64, nulls bool, err error) {
	pending := fmt.Sprintf("select document_id as _document_id from flux_private.deliveries where change > %d and family in %s",
		n.state.builtThrough, literals(n.families))
	selects := []string{pending}
	if n.Kind != kindDocument {
		selects = nil
		for _, root := range roots {
			rows := root.table()
			if root.added != "" && root.state.builtThrough <= n.state.builtThrough { // no pass over the history
				rows = root.added
			}
			if root.target > n.state.builtThrough {
				selects = append(selects, fmt.Sprintf("select %s from %s where _document_id in (%s)", idents(n.By), rows, pending))
			}
		}
	}
	err = store.Exec(ctx, e.db, "create table "+table+" as select distinct * from ("+strings.Join(selects, " union all ")+")")
	if err == nil {
		counts := joinEach(n.By, func(column string) string { return "count(" + store.Ident(column) + ")" })
		err = e.db.QueryRowContext(ctx, "select count(*), count(*) > least("+counts+") from "+table).Scan(&groups, &nulls)
	}
	return groups, nulls, err
}

type part struct {
	name  string
	bytes int64
}

// rows returns the query for a part's changed rows. The join deals them out in
// vectors of about vectorBytes: from_json holds all the documents of a vector
// at once, and is half as fast again when they fit in the processor's cache.
// The planner takes an unnest for one row, and so copies it rather than the part.
func (p part) rows(since int64) string {
	const vectorBytes = 1 << 20
	vectors := p.bytes/vectorBytes + 1
	return fmt.Sprintf("select part.* exclude (_change) from flux_private.%s as part join (select unnest(range(%d)) as range) on (part.rowid + range) %% %[2]d = 0 where _change > %d",
		store.Ident(p.name), vectors, since)
}

// byPart gives batches of the raw parts that have changed.
func (e *engine) byPart(ctx context.Context, n *node, since int64) ([]binding, error) {
	var batches []binding
	for _, input := range n.rawInputs() {
		parts, err := store.Select(ctx, e.db, func(p *part) []any { return []any{&p.name, &p.bytes} },
			"select name, bytes from flux_private.parts where family = ? and change > ? order by change, name",
			strings.TrimPrefix(input, rawPrefix), since)
		if err != nil {
			return nil, err
		}
		for len(parts) > 0 {
			// Planning a model costs a fifth of running it on a part. The last batches
			// are smaller, so that the cores finish together.
			queries := make([]string, max(1, min(4, len(parts)/e.db.Threads)))
			for i := range queries {
				queries[i], parts = parts[0].rows(since), parts[1:]
			}
			rows := n.noRaw()
			rows[input] = strings.Join(queries, " union all ")
			for _, parent := range n.parents {
				rows[parent.Name] = "select * from " + parent.table() + " where _document_id in (select _document_id from (" + rows[input] + "))"
			}
			batches = append(batches, rows)
		}
	}
	return batches, nil
}

// byRange cuts the inputs into ranges of the last `by` column. When that is a
// date, the table ends up in date order and a new day touches only its end.
func (e *engine) byRange(ctx context.Context, n *node, inputs binding) ([]binding, error) {
	column := store.Ident(n.By[len(n.By)-1])
	var values []string
	for _, rows := range inputs {
		values = append(values, "select "+column+" as value from ("+rows+")")
	}
	if len(values) == 0 {
		return []binding{inputs}, nil
	}
	bounds, err := store.Column[string](ctx, e.db, fmt.Sprintf(`
		select min(value)::varchar from (
			select value, (sum(count(*)) over (order by value) - count(*)) // %d as batch
			from (%s) where value is not null group by value
		) where batch > 0 group by batch order by batch`, batchRows, strings.Join(values, " union all ")))
	if err != nil || len(bounds) == 0 {
		return []binding{inputs}, err
	}
	ranges := []string{column + " is null"}
	for i := range len(bounds) + 1 {
		var limits []string
		if i > 0 {
			limits = append(limits, column+" >= "+store.Literal(bounds[i-1]))
		}
		if i < len(bounds) {
			limits = append(limits, column+" < "+store.Literal(bounds[i]))
		}
		ranges = append(ranges, strings.Join(limits, " and "))
	}
	batches := make([]binding, len(ranges))
	for i, condition := range ranges {
		batches[i] = binding{}
		for name, rows := range inputs {
			batches[i][name] = "select * from (" + rows + ") where " + condition
		}
	}
	return batches, nil
}

func columnsOf(ctx context.Context, q store.Querier, table string) ([]string, error) {
	rows, err := q.QueryContext(ctx, "select * from "+table+" limit 0")
	if err != nil {
		return nil, err
	}
	columns, err := rows.Columns()
	return columns, errors.Join(err, rows.Err(), rows.Close())
}

func containsAll(set, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(set, name) })
}

func idents(names []string) string { return joinEach(names, store.Ident) }

// literals returns an SQL list of texts.
func literals(texts []string) string { return "[" + joinEach(texts, store.Literal) + "]" }

func joinEach(items []string, quote func(string) string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return strings.Join(quoted, ", ")
}
