package tables

import (
	"context"

	"flux/internal/store"
)

// Eco2mixDays returns the maturity of each day of éCO2mix that the tables have, by date.
// It is 0 for real-time figures that lack hours or regions.
func Eco2mixDays(ctx context.Context, q store.Querier) (map[string]int, error) {
	type day struct {
		date     string
		maturity int
	}
	days, err := store.Select(ctx, q, func(d *day) []any { return []any{&d.date, &d.maturity} },
		"select date::varchar, if(maturity = 1 and whole_regions < max(regions) over (), 0, maturity) from int_eco2mix_days")
	maturities := map[string]int{}
	for _, d := range days {
		maturities[d.date] = d.maturity
	}
	return maturities, err
}
