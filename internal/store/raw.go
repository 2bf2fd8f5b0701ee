package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// PartBytes is the content that a part table takes before another is begun.
// DuckDB sizes its row groups in rows, so in one table of large documents
// every append and every scan would load them all.
const PartBytes = 24 << 20

// PartColumns defines a part table: the columns of a raw view, and _change,
// the deliveries.change of the document's newest delivery. The driver would
// turn content that is not UTF-8 into NULL, and say nothing.
const PartColumns = `file_name varchar, modification_date timestamptz, _source_zip varchar, _flux_type varchar,
	_document_id varchar, _published_at timestamptz, _slice integer, _first_position bigint, _change bigint,
	content json not null using compression zstd, _is_csv boolean`

const noRawRows = `select null::varchar as file_name, null::timestamptz as modification_date, null::varchar as _source_zip,
	null::varchar as _flux_type, null::varchar as _document_id, null::timestamptz as _published_at,
	null::integer as _slice, null::bigint as _first_position, null::json as content, null::boolean as _is_csv where false`

// Part is a registered table of a family's documents.
type Part struct {
	Name  string
	Bytes int64
}

// Parts returns a family's parts, oldest first. The lander asks at every
// commit, and a parameter or an ORDER BY would cost more than the scan.
func Parts(ctx context.Context, q Querier, family string) ([]Part, error) {
	parts, err := Select(ctx, q, func(p *Part) []any { return []any{&p.Name, &p.Bytes} },
		"select name, bytes from flux_private.parts where family = "+Literal(family))
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Or(len(a.Name)-len(b.Name), strings.Compare(a.Name, b.Name)) })
	return parts, err
}

// RawRows returns a query for the rows of some parts, shaped like a raw view.
func RawRows(parts []string) string {
	if len(parts) == 0 {
		return noRawRows
	}
	if len(parts) == 1 {
		return "select * exclude (_change) from flux_private." + Ident(parts[0])
	}
	// A balanced tree keeps thousands of parts within the parser's depth.
	half := len(parts) / 2
	return "(" + RawRows(parts[:half]) + ") union all (" + RawRows(parts[half:]) + ")"
}

// RefreshRawView points a family's raw view at its registered parts.
func RefreshRawView(ctx context.Context, q Querier, family string) error {
	parts, err := Parts(ctx, q, family)
	if err != nil {
		return err
	}
	var names []string
	for _, p := range parts {
		names = append(names, p.Name)
	}
	view := "flux_raw." + Ident("raw_"+family)
	return Exec(ctx, q, "create or replace view "+view+" as "+RawRows(names),
		"comment on view "+view+" is "+Literal("One row per landed "+strings.ToUpper(family)+" document, or per slice of a very large one."))
}

// EnsureRawViews creates the raw views that do not exist yet.
func EnsureRawViews(ctx context.Context, q Querier, families []string) error {
	existing, err := Column[string](ctx, q,
		"select view_name from duckdb_views() where database_name = ? and schema_name = 'flux_raw'", Catalog)
	for _, family := range families {
		if err == nil && !slices.Contains(existing, "raw_"+family) {
			err = RefreshRawView(ctx, q, family)
		}
	}
	return err
}
