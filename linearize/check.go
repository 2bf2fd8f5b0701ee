package linearize

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
)

const (
	faultColumn = "_fault"
	exampleRows = 3
	inHeader    = "in a check of its header"
)

// conditions returns the SQL of a model's rules.
func (m *Model) conditions() string {
	var all []string
	for _, r := range m.rules {
		all = append(all, r.condition)
	}
	return strings.Join(all, "\n")
}

// check tries a model's rules and key on some rows, in one pass.
func check(ctx context.Context, q store.Querier, n *node, rows string) ([]Finding, error) {
	var rules []rule
	var counters, totals, failing []string
	line := 1
	for i, r := range n.rules {
		rules, failing = append(rules, r), append(failing, "where not ("+r.condition+")")
		// Each rule is on its line of the file, for the sake of an error.
		counters = append(counters, fmt.Sprintf("%scount(*) filter (where not (%s)) as failed_%d", strings.Repeat("\n", max(0, r.line-line)), r.condition, i))
		line = max(line, r.line)
		totals = append(totals, fmt.Sprintf("sum(failed_%d)", i))
	}
	groups := ""
	if key := idents(n.Key); key != "" && !n.keyInherited {
		rules = append(rules, rule{label: "(" + strings.Join(n.Key, ", ") + ") is unique", blocking: true})
		failing = append(failing, "qualify count(*) over (partition by "+key+") > 1")
		counters, totals = append(counters, "count(*) as copies"), append(totals, "sum(copies) filter (copies > 1)")
		groups = " group by " + key
	}
	if len(rules) == 0 {
		return nil, nil
	}
	counts, err := store.Column[int64](ctx, q, "select unnest([coalesce(n, 0) for n in ["+strings.Join(totals, ", ")+"]::bigint[]]) from (select "+
		strings.Join(counters, ", ")+" from "+rows+groups+")")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inHeader, err)
	}
	var findings []Finding
	for i, r := range rules {
		if counts[i] == 0 {
			continue
		}
		examples, err := examples(ctx, q, n, "select * from "+rows+" "+failing[i])
		if err != nil {
			return nil, err
		}
		findings = append(findings, Finding{Table: n.Name, Check: r.label, Blocking: r.blocking, Rows: counts[i], Examples: examples, filter: failing[i]})
	}
	return findings, nil
}

// examples describes a few failing rows by their key, or else their first
// columns, with the document that each came from.
func examples(ctx context.Context, q store.Querier, n *node, failing string) ([]Example, error) {
	columns, err := columnsOf(ctx, q, "("+failing+")")
	if err != nil {
		return nil, err
	}
	document := "null::varchar"
	if slices.Contains(columns, documentColumn) {
		document = documentColumn
	}
	shown := slices.DeleteFunc(slices.Clone(columns), func(c string) bool { return c[0] == '_' })
	shown = shown[:min(len(shown), 4)]
	if len(n.Key) > 0 {
		shown = n.Key
	}
	for _, telling := range []string{"pdl", "date_releve"} {
		if slices.Contains(columns, telling) && !slices.Contains(shown, telling) {
			shown = append(slices.Clip(shown), telling)
		}
	}
	cells := joinEach(shown, ", ", func(c string) string {
		return store.Literal(c+"=") + " || coalesce(" + store.Ident(c) + "::varchar, 'NULL')"
	})
	return store.Select(ctx, q, func(x *Example) []any { return []any{&x.Row, &x.Document} }, fmt.Sprintf(`
		select description, coalesce(file_name, '')
		from (select array_to_string([%s], ' ') as description, %s as _document_id from (%s) order by all limit %d)
		left join %s using (_document_id)
		order by all`, cells, document, failing, exampleRows, store.Relation(store.Documents)))
}

func blocking(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Blocking })
}

func (e *engine) hasFailed(n *node) bool {
	return slices.ContainsFunc(e.failed, func(c store.FailedCheck) bool { return c.Model == n.Name })
}

func (e *engine) wasBlocked(n *node) bool {
	return slices.ContainsFunc(e.failed, func(c store.FailedCheck) bool { return c.Model == n.Name && c.Blocking })
}

// recheck looks at the table where the draft's rows do not tell all: the failures kept for
// `flux audit` are those of every row, and a new key may collide with an old one.
func (e *engine) recheck(ctx context.Context, q store.Querier, n *node, d draft) (err error) {
	out := e.outcomes[n]
	findings := out.findings
	rows := ""
	switch {
	case d.touched == "":
	case len(findings) > 0 || e.hasFailed(n):
		rows = n.table()
	case len(n.Key) > 0 && !containsAll(n.Key, n.groupBy()):
		rows = fmt.Sprintf("(select * from %s as t semi join %s as touched on %s)", n.table(), d.table, sameGroup(n.Key[:1]))
	}
	if rows != "" {
		if findings, err = check(ctx, q, n, rows); err != nil {
			return err
		}
		if blocking(findings) {
			out.findings = findings
			return errBlocked
		}
	}
	return e.recordFindings(ctx, q, n, findings, n.table())
}

// recordFindings keeps what some rows fail, and those that do.
func (e *engine) recordFindings(ctx context.Context, q store.Querier, n *node, findings []Finding, rows string) error {
	if len(findings) == 0 && !e.hasFailed(n) {
		return nil
	}
	checks := make([]store.FailedCheck, len(findings))
	failing := map[string]string{}
	for i, finding := range findings {
		failing[finding.Check] = "select * from " + rows + " " + finding.filter
		checks[i] = store.FailedCheck{Text: fault.Local(finding.String()), Blocking: finding.Blocking}
	}
	if err := store.RecordFailedRows(ctx, q, n.Name, failing); err != nil {
		return err
	}
	return store.RecordFailedChecks(ctx, q, n.Name, checks)
}

// recordBadValues copies a document model's to the ledger.
func (e *engine) recordBadValues(ctx context.Context, q store.Querier, n *node, d draft) error {
	if n.Kind != kindDocument || !slices.Contains(d.columns, faultColumn) {
		return nil
	}
	var faulty bool
	err := q.QueryRowContext(ctx, "select count(_fault) > 0 from "+d.table).Scan(&faulty)
	if err != nil || !faulty && d.match == noRow {
		return err
	}
	found, among, pdl := "", "", "null"
	if slices.Contains(d.columns, "pdl") {
		pdl = "pdl"
	}
	if faulty {
		found = "select distinct _document_id, " + pdl + "::varchar as pdl, _fault as detail from " + d.table + " where _fault is not null"
	}
	if d.match == noRow {
		among = "select null"
	} else if d.touched != "" {
		among = "select _document_id from " + d.touched
	}
	e.outcomes[n].badValues, err = store.RecordBadValues(ctx, q, n.Name, found, among)
	return err
}
