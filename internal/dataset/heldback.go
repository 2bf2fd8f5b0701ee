package dataset

import (
	"context"

	"flux/internal/store"
)

// SameNameAdvice is what to do about a file that is held back.
const SameNameAdvice = "give the dataset `same_name: replace` in flux.yaml if the new content corrects the old, " +
	"or `same_name: append` if both count; `flux forget` withdraws either"

// HeldBack returns the names of a dataset's files whose new content repeats rows of the old, and so does not count yet.
func HeldBack(ctx context.Context, q store.Querier, name string) ([]string, error) {
	const column = "held_back_until_same_name_is_set"
	table := name + "_files"
	var asks bool
	err := q.QueryRowContext(ctx, store.OverLedger("select count(*) > 0 from models where name = ? and ? in columns"), table, column).Scan(&asks)
	if err != nil || !asks {
		return nil, err
	}
	return store.Column[string](ctx, q, "select distinct file_name from "+store.User+"."+store.Ident(table)+" where "+column+" order by all")
}
