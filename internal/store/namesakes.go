package store

import "context"

// Pair is two documents of one name, of which Short may be the beginning of Long.
type Pair struct {
	Family, Short, Long string
	IsCSV               bool
	OpenEnded           bool // Short's last line has no end
}

// Namesakes returns the pairs that have not been compared, and whether any delivery awaits that.
// Two documents whose first rows differ, by their layouts, are no pair.
func Namesakes(ctx context.Context, q Querier) (pairs []Pair, pending bool, err error) {
	families, err := Column[string](ctx, q, "select distinct family from flux_private.deliveries where unfinished is null")
	for _, family := range families {
		if err != nil {
			break
		}
		var found []Pair
		found, err = Select(ctx, q, func(p *Pair) []any { return []any{&p.Family, &p.Short, &p.Long, &p.IsCSV, &p.OpenEnded} }, `
			with named as (
				select distinct family, member, document_id, entries, unfinished, open_ended, _is_csv, _layout ->> 'head' as head
				from flux_private.deliveries join `+RawView(family)+` on _document_id = document_id and _slice = 1
				where unfinished is not true and member in (select member from flux_private.deliveries where unfinished is null)
			)
			select distinct family, short.document_id, long.document_id, short._is_csv, short.open_ended is true
			from named as short join named as long using (family, member)
			where short.document_id <> long.document_id and short.entries <= long.entries and (short.head <> long.head) is not true
				and (short.unfinished is null or long.unfinished is null) and (short.entries > 0 or short._is_csv)
			order by all`)
		pairs = append(pairs, found...)
	}
	return pairs, len(families) > 0, err
}

// RecordUnfinished marks these documents as unfinished, and every other that was waiting as whole.
func RecordUnfinished(ctx context.Context, q Querier, ids []string) error {
	among := "list_contains(" + List(ids...) + "::varchar[], document_id)"
	return Exec(ctx, q, "update flux_private.deliveries set unfinished = "+among+" where unfinished is null or "+among)
}

// isFinished is the condition that keeps a raw row from the models otherwise.
const isFinished = "_document_id not in (select document_id from flux_private.deliveries where unfinished)"

// RawRows returns the query for what the models read of a family.
func RawRows(family string) string {
	return "select * from " + RawView(family) + " where " + isFinished
}
