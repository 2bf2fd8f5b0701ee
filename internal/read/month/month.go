// Package month asks the models' macros what to bill for a month.
package month

import (
	"context"
	"fmt"
	"time"

	"flux/internal/fault"
	"flux/internal/read/conso"
	"flux/internal/store"
)

// Request is a month, for some meters or for all.
type Request struct {
	First  time.Time
	Meters []string
	Grid   conso.Grid
}

// Parse reads a month's name.
func Parse(text string) (time.Time, error) {
	for _, layout := range []string{"2006-01", "01/2006"} {
		if first, err := time.Parse(layout, text); err == nil {
			return first, nil
		}
	}
	return time.Time{}, fault.Usage.Errorf("%s: not a month", text).Hint("write it as 2026-04")
}

func (r Request) call(macro string, grid conso.Grid) string {
	arguments := "date '" + r.First.Format(time.DateOnly) + "'"
	if grid != "" {
		arguments += ", grid := " + store.Literal(string(grid))
	}
	if len(r.Meters) > 0 {
		arguments += ", meters := " + store.List(r.Meters...)
	}
	return fmt.Sprintf("from %s(%s)", macro, arguments)
}

// Periods returns the query for a row per period.
func (r Request) Periods() string { return r.call("month_periods", r.Grid) }

// Classes returns the query for a row per period and time class: with no grid asked for, on both or on each period's best.
func (r Request) Classes(both bool) string {
	if both && r.Grid == "" {
		return r.call("month_classes", "both")
	}
	return r.call("month_classes", r.Grid)
}

// OpenPoints returns the query for what is not ready to bill.
func (r Request) OpenPoints() string { return r.call("open_points", r.Grid) }

// Summary is a month's totals.
type Summary struct {
	Periods, NotReady, Meters, Days int
	KWh, SuppliedKWh                string
	ClosedAt                        *time.Time // since when all these meters have been closed
	Changed                         int        // contracts, in any closed month, whose figures have changed since
}

// Summary adds up the periods.
func (r Request) Summary(ctx context.Context, db *store.DB) (s Summary, err error) {
	query := fmt.Sprintf(`
		select
			count(*), count(*) filter ((pdl, jour_debut) in (select (pdl, jour_debut) from (%s))), count(distinct pdl), coalesce(sum(nb_jours), 0)::integer,
			in_kwh(coalesce(sum(energie_wh), 0))::varchar, in_kwh(coalesce(sum(energie_fournie_wh), 0))::varchar,
			(%s),
			(select count(distinct (mois, pdl, ref_situation_contractuelle)) from regularisations)
		from (%s)`, r.OpenPoints(), r.lastClosing(), r.Periods())
	if err := db.DefineFor(ctx, query); err != nil {
		return s, err
	}
	err = db.QueryRowContext(ctx, query).Scan(&s.Periods, &s.NotReady, &s.Meters, &s.Days, &s.KWh, &s.SuppliedKWh, &s.ClosedAt, &s.Changed)
	return s, err
}

// lastClosing returns the query for ClosedAt. A closing's own row has no days, and no meter if it was for all.
func (r Request) lastClosing() string {
	meters := "[null::varchar]"
	if len(r.Meters) > 0 {
		meters = store.List(r.Meters...)
	}
	return fmt.Sprintf(`
		select if(count(latest) = count(*), min(latest), null) from (
			select max(date_cloture) as latest from (select unnest(%s) as meter)
			left join %s on mois = date '%s' and jour_debut is null and (pdl is null or pdl = meter)
			group by meter
		)`, meters, store.Relation(store.Closings), r.First.Format(time.DateOnly))
}

// Close records the month's figures. The tables that read them are then behind.
func (r Request) Close(ctx context.Context, db *store.DB) error {
	figures := r.call("month_closing", "")
	if err := db.DefineFor(ctx, figures); err != nil {
		return err
	}
	closed := "from clotures where mois = ?::date" // a cancelled contract has no period left, and is closed again all the same
	if len(r.Meters) > 0 {
		closed += " and pdl in " + store.List(r.Meters...)
	}
	var anything bool
	err := db.QueryRowContext(ctx, "select exists ("+figures+") or exists ("+closed+")", r.First.Format(time.DateOnly)).Scan(&anything)
	if err == nil && !anything {
		err = fault.Usage.Errorf("%s has no period to close", r.First.Format("2006-01")).Hint("periods come from contracts: land C15 or C12 first")
	}
	if err != nil {
		return err
	}
	return db.RecordClosing(ctx, r.First, r.Meters, figures)
}
