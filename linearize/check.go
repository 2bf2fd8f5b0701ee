package linearize

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/store"
)

const (
	faultColumn = "_fault"
	exampleRows = 3
)

// Verify runs every check on the whole of the tables and views that opts.Select
// names, or of all, and changes nothing. It leaves out a table that has no input,
// or whose model has changed since it was built.
func Verify(ctx context.Context, db *store.DB, opts Options) ([]Finding, error) {
	p, err := newPlan(ctx, db, opts.User, cmp.Or(opts.Catalog, catalog.Builtin()))
	if err != nil {
		return nil, err
	}
	findings := []Finding{}
	for _, n := range p.nodes {
		if n.target == 0 || n.state.fingerprint != n.fingerprint || len(opts.Select) > 0 && !slices.Contains(opts.Select, n.Name) {
			continue
		}
		found, err := check(ctx, db, n, n.table())
		if err != nil {
			return nil, n.explain(err)
		}
		findings = append(findings, found...)
	}
	return findings, nil
}

// check tries a model's rules and key on some rows. It takes one pass, since
// the rows may be a costly view.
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
	if key := idents(n.Key); key != "" {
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
		return nil, fmt.Errorf("in a check of its header: %w", err)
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
		findings = append(findings, Finding{Table: n.Name, Check: r.label, Blocking: r.blocking, Rows: counts[i], Examples: examples})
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
	cells := joinEach(shown, func(c string) string {
		return store.Literal(c+"=") + " || coalesce(" + store.Ident(c) + "::varchar, 'NULL')"
	})
	return store.Select(ctx, q, func(x *Example) []any { return []any{&x.Row, &x.Document} }, fmt.Sprintf(`
		select description, coalesce(file_name, '')
		from (select array_to_string([%s], ' ') as description, %s as _document_id from (%s) order by all limit %d)
		left join flux_private.documents using (_document_id)
		order by all`, cells, document, failing, exampleRows))
}

func blocking(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Blocking })
}

// recordFaults copies a draft's bad values to the ledger, and returns those of
// documents that had none on record.
func recordFaults(ctx context.Context, q store.Querier, n *node, draft string, columns []string, w work) ([]BadValue, error) {
	model := store.Literal(n.Name)
	forget := "delete from flux_private.faults where model = " + model
	if w.touched != "" {
		forget += " and _document_id in (select _document_id from " + w.touched + ")"
	}
	var faulty bool
	if err := q.QueryRowContext(ctx, "select count(_fault) > 0 from "+draft).Scan(&faulty); err != nil {
		return nil, err
	}
	if !faulty {
		return nil, store.Exec(ctx, q, forget)
	}
	pdl := "null"
	if slices.Contains(columns, "pdl") {
		pdl = "pdl"
	}
	found := fmt.Sprintf("select distinct %s, _document_id, %s::varchar, _fault from %s where _fault is not null", model, pdl, draft)
	fresh, err := store.Select(ctx, q, func(b *BadValue) []any { return []any{&b.Document, &b.Archive, &b.Count, &b.First} }, `
		select file_name, source_zip, count(*), min(_fault)
		from (`+found+`) join flux_private.documents using (_document_id)
		where _document_id not in (select _document_id from flux_private.faults where model = `+model+`)
		group by _document_id, file_name, source_zip
		order by all`)
	if err != nil {
		return nil, err
	}
	return fresh, store.Exec(ctx, q, forget, "insert into flux_private.faults "+found)
}
