package store

import (
	"context"
	"fmt"
)

// BadValue is a document met for the first time with values that cannot be converted.
type BadValue struct {
	Document string `json:"document"`
	Archive  string `json:"archive"`
	Count    int64  `json:"count"`
	First    string `json:"first"`
}

// RecordBadValues replaces what a model had met in some documents. found is a query
// for (_document_id, pdl, detail), or empty for none, and among one for the documents'
// ids, or empty for all. It returns the documents that had nothing on record.
func RecordBadValues(ctx context.Context, q Querier, model, found, among string) ([]BadValue, error) {
	forget := "delete from flux_private.bad_values where model = " + Literal(model)
	if among != "" {
		forget += " and _document_id in (" + among + ")"
	}
	if found == "" {
		return nil, Exec(ctx, q, forget)
	}
	// A model that a release has renamed must not tell the same documents again.
	fresh, err := Select(ctx, q, func(b *BadValue) []any { return []any{&b.Document, &b.Archive, &b.Count, &b.First} }, fmt.Sprintf(`
		select file_name, source_zip, count(*), min(detail)
		from (%s) join flux_private.documents using (_document_id)
		where _document_id not in (
			select _document_id from flux_private.bad_values
			where model = %s or model not in (select name from flux_private.models)
		)
		group by _document_id, file_name, source_zip
		order by all`, found, Literal(model)))
	if err != nil {
		return nil, err
	}
	return fresh, Exec(ctx, q, forget, fmt.Sprintf("insert into flux_private.bad_values select %s, * from (%s)", Literal(model), found))
}

// unmodelled begins the detail of a document on which a model fails.
const unmodelled = "no row can be made of it: "

// Unmodelled returns the ids of such documents, by model.
func Unmodelled(ctx context.Context, q Querier) (map[string][]string, error) {
	rows, err := Select(ctx, q, func(r *[2]string) []any { return []any{&r[0], &r[1]} },
		"select model, _document_id from flux_private.bad_values where starts_with(detail, "+Literal(unmodelled)+")")
	ids := map[string][]string{}
	for _, row := range rows {
		ids[row[0]] = append(ids[row[0]], row[1])
	}
	return ids, err
}

// RecordUnmodelled replaces those of a model. causes is by document.
func RecordUnmodelled(ctx context.Context, q Querier, model string, causes map[string]string) error {
	statements := []string{fmt.Sprintf("delete from flux_private.bad_values where model = %s and starts_with(detail, %s)", Literal(model), Literal(unmodelled))}
	for id, cause := range causes {
		statements = append(statements, fmt.Sprintf("insert into flux_private.bad_values values (%s, %s, null, %s)", Literal(model), Literal(id), Literal(unmodelled+cause)))
	}
	return Exec(ctx, q, statements...)
}
