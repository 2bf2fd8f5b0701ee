package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// MentionOf returns the pattern of a PDL in a text, even spaced out or less its leading
// zeros. Its two groups are the characters around it.
func MentionOf(pdl string) string {
	return `(^|\D)0*` + strings.Join(strings.Split(strings.TrimLeft(pdl, "0"), ""), `\p{Zs}?`) + `(\D|$)`
}

// EraseMentions takes a PDL out of file names and messages, and its rows out of the
// tables that no model makes. It counts these in each.
func EraseMentions(ctx context.Context, q Querier, pdl string, write bool) (map[string]int64, error) {
	holds := func(text string) string {
		return "regexp_matches(" + text + ", " + Literal(MentionOf(pdl)) + ")"
	}
	going, err := ownRowsThat(ctx, q, holds)
	if err != nil {
		return nil, err
	}
	kept := someRows{"kept archives that are named after it", "flux_private.archives", "kept is not null and " + holds("name")}
	counts := map[string]int64{}
	for _, rows := range append(going, kept) {
		var count int64
		if err := q.QueryRowContext(ctx, "select count(*) from "+rows.table+" as erased where "+rows.condition).Scan(&count); err != nil {
			return nil, err
		}
		counts[rows.label] = count
	}
	if !write {
		return counts, nil
	}
	var statements []string
	for _, rows := range slices.Backward(going) {
		statements = append(statements, "delete from "+rows.table+" as erased where "+rows.condition)
	}
	parts, err := Column[string](ctx, q, "select name from flux_private.parts where family <> "+Literal(keptFamily))
	if err != nil {
		return nil, err
	}
	mask := func(table string, columns ...string) {
		for _, column := range columns {
			statements = append(statements, fmt.Sprintf("update %s set %s = replace(%[2]s, %s, '00000000000000') where contains(%[2]s, %[3]s)", table, column, Literal(pdl)))
		}
	}
	statements = append(statements,
		bury("contains(archive || member, "+Literal(pdl)+")"),
		"update flux_private.archives set kept = null where "+holds("name"),
		"update flux_private.archives set cause = 'erased' where "+holds("cause"),
		"update flux_private.runs set message = 'erased' where "+holds("message"),
		"delete from flux_private.failed_checks where "+holds("text"))
	mask("flux_private.archives", "name", "location", "hint")
	mask("flux_private.deliveries", "archive", "location", "member")
	for _, part := range parts {
		mask(partTable(part), "file_name", "_source_zip")
	}
	return counts, Exec(ctx, q, statements...)
}

// someRows are those of a table, called erased, that meet a condition.
type someRows struct{ label, table, condition string }

// ownRowsThat goes through the tables that no model makes, each after those that it refers to.
// A row whose foreign key refers to one that goes, goes with it.
func ownRowsThat(ctx context.Context, q Querier, holds func(text string) string) ([]someRows, error) {
	tables, err := tablesOf(ctx, q, Catalog)
	if err != nil {
		return nil, err
	}
	modelled, err := UserModelTables(ctx, q)
	if err != nil {
		return nil, err
	}
	keys, err := foreignKeys(ctx, q)
	if err != nil {
		return nil, err
	}
	var all []someRows
	for _, t := range tables {
		if slices.Contains([]string{"flux_private", Enedis, Staging}, t.schema) || t.schema == User && slices.Contains(modelled, t.table) {
			continue
		}
		rows := someRows{t.schema + "." + t.table, t.name(), holds("erased::varchar")}
		for _, key := range keys {
			i := slices.IndexFunc(all, func(parent someRows) bool { return strings.EqualFold(parent.label, key.schema+"."+key.parent) })
			if key.isOf(t) && i >= 0 {
				rows.condition += fmt.Sprintf(" or (%s) in (select (%s) from %s as erased where %s)", key.columns, key.parentColumns, all[i].table, all[i].condition)
			}
		}
		all = append(all, rows)
	}
	return all, nil
}
