package report

import (
	"context"
	"strings"

	"flux/internal/store"
)

// valuesAtOnce is how many index values the heavy views get at a time, which
// the default memory limit can hold.
const valuesAtOnce = 1_000_000

// splitMeters returns conditions on pdl that every row meets exactly one of,
// each taking in about so many index values.
func splitMeters(ctx context.Context, q store.Querier, values int) ([]string, error) {
	starts, err := store.Column[string](ctx, q, `
		select min(pdl) as start
		from (
			select pdl, (sum(count(*)) over (order by pdl) - count(*)) // ? as share
			from mesures_index where pdl is not null group by pdl
		)
		where share > 0
		group by share
		order by start`, values)
	if err != nil || len(starts) == 0 {
		return []string{"true"}, err
	}
	shares := []string{"pdl is null", "pdl < " + store.Literal(starts[0])}
	for i, start := range starts {
		share := "pdl >= " + store.Literal(start)
		if i+1 < len(starts) {
			share += " and pdl < " + store.Literal(starts[i+1])
		}
		shares = append(shares, share)
	}
	return shares, nil
}

// gather runs a query for each share of the meters, put in place of $share,
// and leaves all the rows in the temporary table gathered.
func (b *builder) gather(ctx context.Context, query string) error {
	into := "create or replace temp table gathered as "
	for _, share := range b.shares {
		if err := store.Exec(ctx, b.db, into+strings.Replace(query, "$share", share, 1)); err != nil {
			return err
		}
		into = "insert into gathered "
	}
	return nil
}
