package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// PartBytes is the content that a raw part takes before another is begun.
// DuckDB sizes its row groups in rows, so in one table of large documents
// every append and every scan would load them all.
const PartBytes = 24 << 20

// partColumns defines a raw part: the columns of a raw view, and _change,
// the deliveries.change of the document's newest delivery. The driver would
// turn content that is not UTF-8 into NULL, and say nothing.
const partColumns = `file_name varchar, modification_date timestamptz, _source_zip varchar, _flux_type varchar,
	_document_id varchar, _published_at timestamptz, _slice integer, _first_position bigint, _change bigint,
	content json not null using compression zstd, _is_csv boolean, _layout varchar`

// NoRawRows is a query shaped like a raw view, with no row.
const NoRawRows = `select null::varchar as file_name, null::timestamptz as modification_date, null::varchar as _source_zip,
	null::varchar as _flux_type, null::varchar as _document_id, null::timestamptz as _published_at, null::integer as _slice,
	null::bigint as _first_position, null::json as content, null::boolean as _is_csv, null::varchar as _layout where false`

// RawPart is a registered table of a family's documents.
type RawPart struct {
	Name  string
	Bytes int64
}

func partTable(name string) string { return "flux_private." + Ident(name) }

// RawView returns the full name of a family's view.
func RawView(family string) string { return "flux_raw." + Ident("raw_"+family) }

// RawParts returns a family's parts that have changed since a commit, oldest first. The
// lander asks at every commit, and a parameter or an ORDER BY would cost more than the scan.
func RawParts(ctx context.Context, q Querier, family string, since int64) ([]RawPart, error) {
	parts, err := Select(ctx, q, func(p *RawPart) []any { return []any{&p.Name, &p.Bytes} },
		fmt.Sprintf("select name, bytes from flux_private.parts where family = %s and change > %d", Literal(family), since))
	slices.SortFunc(parts, func(a, b RawPart) int { return cmp.Or(len(a.Name)-len(b.Name), strings.Compare(a.Name, b.Name)) })
	return parts, err
}

// Rows returns the query for a part's rows that have changed since a commit. The join deals
// them out in vectors of about vectorBytes: from_json holds all the documents of a vector
// at once, and is half as fast again when they fit in the processor's cache.
// The planner takes an unnest for one row, and so copies it rather than the part.
func (p RawPart) Rows(since int64) string {
	const vectorBytes = 1 << 20
	return fmt.Sprintf("select part.* exclude (_change) from %s as part join (select unnest(range(%d)) as range) on (part.rowid + range) %% %[2]d = 0 where _change > %d and %s",
		partTable(p.Name), p.Bytes/vectorBytes+1, since, isFinished)
}

// ChangedDocuments returns a query for the documents of some families that a later commit has touched.
func ChangedDocuments(families []string, since int64) string {
	return fmt.Sprintf(`select document_id as _document_id from flux_private.deliveries
		where family in %[1]s and member in (select member from flux_private.deliveries where family in %[1]s and change > %d)`, List(families...), since)
}

// RedeliveredSince reports whether a later commit brought a document, or a member's name, that had come before.
func RedeliveredSince(ctx context.Context, q Querier, since int64) (again bool, err error) {
	err = q.QueryRowContext(ctx, fmt.Sprintf(`
		with keys as (select change, unnest([document_id, member]) as key from flux_private.deliveries)
		select exists (select key from keys where key in (select key from keys where change > %d) group by key having min(change) < max(change))`, since)).Scan(&again)
	return again, err
}

// StoredSlice is a row of a raw part.
type StoredSlice struct {
	DocumentID  string
	Content     []byte
	PublishedAt sql.NullTime
	number      int64
}

const sliceColumns = "_document_id, concat(content), _published_at, _slice"

func (s *StoredSlice) fields() []any {
	return []any{&s.DocumentID, &s.Content, &s.PublishedAt, &s.number}
}

// EachSlice yields the slices of a family's documents in order: those with this id, or
// all if it is empty. Only one part's are in memory at a time.
func EachSlice(ctx context.Context, q Querier, family, id string, yield func(StoredSlice) error) error {
	parts, err := RawParts(ctx, q, family, 0)
	if err != nil {
		return err
	}
	which := "true"
	if id != "" {
		which = "_document_id = " + Literal(id)
	}
	for _, p := range parts {
		stored, err := Select(ctx, q, (*StoredSlice).fields, "select "+sliceColumns+" from "+partTable(p.Name)+" where "+which+" order by rowid")
		for _, s := range stored {
			if err == nil {
				err = yield(s)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unionOf returns a query for the rows of some parts, shaped like a raw view.
func unionOf(parts []RawPart) string {
	switch len(parts) {
	case 0:
		return NoRawRows
	case 1:
		return "select * exclude (_change) from " + partTable(parts[0].Name)
	}
	// A balanced tree keeps thousands of parts within the parser's depth.
	half := len(parts) / 2
	return "(" + unionOf(parts[:half]) + ") union all (" + unionOf(parts[half:]) + ")"
}

// refreshRawView points a family's raw view at its registered parts.
func refreshRawView(ctx context.Context, q Querier, family string) error {
	parts, err := RawParts(ctx, q, family, 0)
	if err != nil {
		return err
	}
	return Exec(ctx, q, "create or replace view "+RawView(family)+" as "+unionOf(parts),
		"comment on view "+RawView(family)+" is "+Literal("One row per landed "+strings.ToUpper(family)+" document, or per slice of a very large one."))
}

// EnsureRawViews creates the raw views that do not exist yet.
func EnsureRawViews(ctx context.Context, q Querier, families []string) error {
	existing, err := Column[string](ctx, q,
		"select view_name from duckdb_views() where database_name = '"+Catalog+"' and schema_name = 'flux_raw'")
	for _, family := range families {
		if err == nil && !slices.Contains(existing, "raw_"+family) {
			err = refreshRawView(ctx, q, family)
		}
	}
	return err
}
