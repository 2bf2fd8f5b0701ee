package store

import (
	"context"
	"database/sql"
	"strings"
)

// Declarations returns, for each family, what its documents' layouts were found with.
func Declarations(ctx context.Context, q Querier) (map[string]string, error) {
	type row struct{ family, declaration string }
	rows, err := Select(ctx, q, func(r *row) []any { return []any{&r.family, &r.declaration} }, "from flux_private.layouts")
	all := map[string]string{}
	for _, r := range rows {
		all[r.family] = r.declaration
	}
	return all, err
}

// FieldNames returns the names in the layouts of a family's documents, in the order of their landing.
func FieldNames(ctx context.Context, q Querier, family string) ([]string, error) {
	return Column[string](ctx, q, `
		with landings as (select document_id, min(change) as change from flux_private.deliveries where family = `+Literal(family)+` group by all),
		layouts as (
			select _layout ->> '$.names[*]' as names, min((change, _document_id)) as landed
			from `+RawView(family)+` join landings on document_id = _document_id group by names
		)
		select name from (select landed, unnest(names) as name, generate_subscripts(names, 1) as place from layouts) order by landed, place`)
}

// RecordDeclarations replaces those of some families.
func RecordDeclarations(ctx context.Context, q Querier, declarations map[string]string) error {
	var families, values []string
	for family, declaration := range declarations {
		families, values = append(families, family), append(values, "("+Literal(family)+", "+Literal(declaration)+")")
	}
	return Exec(ctx, q, "delete from flux_private.layouts where family in "+List(families...)+
		"; insert into flux_private.layouts values "+strings.Join(values, ", "))
}

// RecordLayouts gives some of a family's documents, by id, the layouts found with another declaration.
func (db *DB) RecordLayouts(ctx context.Context, family string, layouts map[string]string) error {
	found := rows{columns: "id text, layout text"}
	for id, layout := range layouts {
		found.add(id, layout)
	}
	return db.Tx(ctx, func(conn *sql.Conn) error {
		parts, err := RawParts(ctx, conn, family, 0)
		if err != nil || len(layouts) == 0 {
			return err
		}
		err = db.defineIncoming(conn)
		for _, p := range parts {
			if err == nil {
				err = Exec(found.offer(ctx), conn, "update "+partTable(p.Name)+" set _layout = layout from incoming() where id = _document_id")
			}
		}
		return err
	})
}
