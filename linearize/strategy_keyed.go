package linearize

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"flux/internal/store"
)

// The rows of a keyed model for one value of `by` depend only on the input rows
// with that value. Only the values whose input has changed are computed again.

func (e *engine) everyGroup(ctx context.Context, n *node) (w work, err error) {
	w.batches, err = e.wholeInRanges(ctx, n)
	return w, err
}

func (e *engine) changedGroups(ctx context.Context, n *node, what news) (work, error) {
	by := n.groupBy()
	w := work{touched: scratch("touched", n.Name), match: sameGroup(by)}
	var changes []string
	for _, table := range what.tables {
		changes = append(changes, "select "+idents(by)+" from "+e.outcomes[table].changes)
	}
	last := store.Ident(by[len(by)-1])
	var groups int
	var least, greatest sql.NullString
	err := e.db.QueryRowContext(ctx, fmt.Sprintf(`
		create table %[1]s as select distinct * from (%[2]s);
		select count(*), if(count(%[3]s) = count(*), min(%[3]s), null)::varchar, max(%[3]s)::varchar from %[1]s`,
		w.touched, strings.Join(changes, " union all "), last)).Scan(&groups, &least, &greatest)
	if err != nil || groups == 0 {
		return w, err
	}
	if least.Valid { // it says nothing more than the join, but lets DuckDB skip row groups
		w.match += fmt.Sprintf(" and t.%s between %s and %s", last, store.Literal(least.String), store.Literal(greatest.String))
	}
	inputs := binding{}
	for _, table := range n.grouped() {
		if table.built.Rows > 0 {
			inputs[table.Name] = w.matching(table.table())
		}
	}
	if w.batches = []binding{inputs}; len(inputs) > 0 && (groups > n.batchRows/20 || len(by) == 1 && groups > 100) {
		w.batches, err = e.inRanges(ctx, n, inputs)
	}
	return w, err
}

// matching returns a query for the rows of a table that belong to the touched groups.
func (w work) matching(table string) string {
	return "select * from " + table + " as t semi join " + w.touched + " as touched on " + w.match
}
