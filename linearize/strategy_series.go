package linearize

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"flux/internal/store"
)

// A series is keyed, and its rows are dated by `days`. A group is computed again
// only from around the earliest day on which its input changed, so that a new day
// costs a day, and a late correction reaches back.
//
// Without a `cut`, a row depends only on the input rows whose days meet its own.
// With one, it may depend on earlier ones too, but never across the start of a
// marked row: the group resumes at the last such row that ends before the change.
//
// An input with no `days` is read whole for the group, and a change in it reaches
// all the group's rows.

// recentDays is how far before a change a cut is looked for at first.
const recentDays = 10

func (e *engine) everySeries(ctx context.Context, n *node) (w work, err error) {
	w.batches, err = e.wholeInRanges(ctx, n)
	return w, err
}

func (e *engine) changedSeries(ctx context.Context, n *node, what news) (work, error) {
	s := series{node: n, db: e.db, touched: scratch("touched", n.Name)}
	var changes []string
	for _, table := range what.tables {
		day := "date '-infinity'"
		if len(table.days) > 0 {
			day = table.firstDay() + "::date"
		}
		changes = append(changes, "select "+idents(n.By)+", "+day+" as day from "+e.outcomes[table].changes+" as t")
	}
	resumesOn := "min(day)"
	if n.cut != "" { // it is looked for below
		resumesOn = "null::date"
	}
	// A group has changed since `changed_on`, and its inputs are read from `read_from`.
	err := s.update(ctx, fmt.Sprintf(`
		create table %s as select %s, min(day) as changed_on, %s as read_from from (%s) where day is not null group by %[2]s`,
		s.touched, idents(n.By), resumesOn, strings.Join(changes, " union all ")))
	if err != nil || s.groups == 0 {
		return work{touched: s.touched}, err
	}
	w := work{touched: s.touched}
	if n.cut == "" {
		err = s.reachOverlapping(ctx)
		w.match = s.from(n.lastDay(), "changed_on", s.changedOn)
	} else {
		err = s.reachCuts(ctx)
		w.match = s.from(n.firstDay(), "read_from", s.readFrom)
	}
	if err != nil {
		return w, err
	}
	inputs := binding{}
	for _, table := range n.grouped() {
		read := work{touched: s.touched, match: sameGroup(n.By)}
		if len(table.days) > 0 {
			read.match = s.from(table.lastDay(), "read_from", s.readFrom)
		}
		if table.built.Rows > 0 {
			inputs[table.Name] = read.matching(table.table())
		}
	}
	if w.batches = []binding{inputs}; len(inputs) > 0 && s.days > n.batchRows/4 {
		w.batches, err = e.inRanges(ctx, n, inputs)
	}
	return w, err
}

func (n *node) firstDay() string { return "t." + store.Ident(n.days[0]) }
func (n *node) lastDay() string  { return "t." + store.Ident(n.days[len(n.days)-1]) }

// series is a table of the touched groups, and what it holds.
type series struct {
	*node
	db      *store.DB
	touched string

	groups, unplaced    int
	changedOn, readFrom sql.NullString // the earliest
	days                int            // to read in all, roughly
}

// update runs a statement on the touched groups, and sums them up again.
func (s *series) update(ctx context.Context, statement string) error {
	return s.db.QueryRowContext(ctx, statement+`;
		select count(*), count(*) - count(read_from), min(changed_on)::varchar, min(read_from)::varchar,
			coalesce(sum(if(isfinite(read_from), latest - read_from + 1, 1000)), 0)::bigint
		from (select *, max(changed_on) over () as latest from `+s.touched+")").Scan(&s.groups, &s.unplaced, &s.changedOn, &s.readFrom, &s.days)
}

// from is the condition that a row's day is on or after one of its group's. The earliest
// of these says nothing more, but lets DuckDB skip row groups.
func (s *series) from(day, bound string, earliest sql.NullString) string {
	return fmt.Sprintf("%s and %s >= touched.%s and %[2]s >= %[4]s", sameGroup(s.By), day, bound, store.Literal(earliest.String))
}

// setReadFrom gives read_from to the groups for which a query finds a day.
func (s *series) setReadFrom(ctx context.Context, days string) error {
	return s.update(ctx, fmt.Sprintf("update %s as touched set read_from = t.day from (%s) as t where %s", s.touched, days, sameGroup(s.By)))
}

func (s *series) find(day, table, condition string) string {
	by := joinEach(s.By, ", ", func(column string) string { return "touched." + store.Ident(column) })
	return fmt.Sprintf("select %s, %s as day from %s as t join %s as touched on %s group by %[1]s", by, day, table, s.touched, condition)
}

// reachOverlapping goes back to the start of the stored rows that the change falls in.
func (s *series) reachOverlapping(ctx context.Context) error {
	if len(s.node.days) == 1 {
		return nil
	}
	return s.setReadFrom(ctx, s.find("min(least("+s.firstDay()+"::date, changed_on))", s.table(), s.from(s.lastDay(), "changed_on", s.changedOn)))
}

// reachCuts goes back to each group's last cut or, if it has none, to its first input.
func (s *series) reachCuts(ctx context.Context) error {
	lastCut := func(condition string) string {
		return s.find("max("+s.firstDay()+")::date", s.table(), fmt.Sprintf("%s and read_from is null and t.%s and %s < changed_on and %s",
			sameGroup(s.By), store.Ident(s.cut), s.lastDay(), condition))
	}
	err := s.setReadFrom(ctx, lastCut(fmt.Sprintf("%s >= date %s - %d", s.firstDay(), store.Literal(s.changedOn.String), recentDays)))
	if err == nil && s.unplaced > 0 {
		err = s.setReadFrom(ctx, lastCut("true"))
	}
	if err != nil || s.unplaced == 0 {
		return err
	}
	starts := []string{"select " + idents(s.By) + ", changed_on as day from " + s.touched + " where read_from is null"}
	for _, table := range append(s.grouped(), s.node) {
		if len(table.days) > 0 && table.built.Rows > 0 {
			starts = append(starts, s.find("min("+table.firstDay()+")::date", table.table(), sameGroup(s.By)+" and read_from is null"))
		}
	}
	// A row may be dated the eve of its first input.
	return s.setReadFrom(ctx, fmt.Sprintf("select %s, min(day) - 1 as day from (%s) group by %[1]s", idents(s.By), strings.Join(starts, " union all ")))
}
