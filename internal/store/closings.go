package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"
)

// Closing is a month's closing, as the ledger has it.
type Closing struct {
	Month       time.Time
	Number      int
	ClosedAt    time.Time
	CancelledAt *time.Time
}

// Figures are the queries for what a closing records: rows like those of periodes,
// periodes_par_classe and ecritures, and the doubts accepted (pdl, contrat, motif).
type Figures struct{ Periods, Classes, Entries, Accepted string }

// Date writes a day for SQL.
func Date(day time.Time) string { return "date '" + day.Format(time.DateOnly) + "'" }

// ClosingsOf returns all those of a month, in order.
func ClosingsOf(ctx context.Context, q Querier, month time.Time) ([]Closing, error) {
	return Select(ctx, q, func(c *Closing) []any { return []any{&c.Month, &c.Number, &c.ClosedAt, &c.CancelledAt} },
		"select mois, numero, date_cloture, date_annulation from flux_private.closings where mois = "+Date(month)+" order by numero")
}

func (c Closing) rows() string {
	return fmt.Sprintf(" where mois = %s and numero = %d", Date(c.Month), c.Number)
}

// Figures returns the queries for what it recorded.
func (c Closing) Figures() Figures {
	return Figures{
		Periods: "from flux_private.closed_periods" + c.rows(),
		Classes: "from flux_private.closed_classes" + c.rows(),
		Entries: "from flux_private.closed_entries" + c.rows(),
	}
}

// RecordClosing adds a closing with all its figures, or nothing.
func (db *DB) RecordClosing(ctx context.Context, c Closing, figures Figures) error {
	insert := func(table, query string) string {
		return fmt.Sprintf("insert into flux_private.%s by name select columns(lambda c: c not in ('mois', 'numero')), %s as mois, %d as numero from (%s)",
			table, Date(c.Month), c.Number, query)
	}
	return db.Tx(ctx, func(conn *sql.Conn) error {
		return Exec(ctx, conn,
			insert("closings", "select "+Literal(c.ClosedAt.Format(time.RFC3339Nano))+"::timestamptz as date_cloture, true as has_euros"),
			insert("acceptances", figures.Accepted),
			insert("closed_periods", figures.Periods),
			insert("closed_classes", figures.Classes),
			insert("closed_entries", figures.Entries))
	})
}

// CancelClosing takes a closing out of the tables. Its figures stay in the ledger.
func CancelClosing(ctx context.Context, q Querier, c Closing) error {
	return Exec(ctx, q, "update flux_private.closings set date_annulation = now()"+c.rows())
}

// EraseClosings removes the closed figures of a meter, or of its ended contracts. Those of other
// periods that begin before a day lose all that tells their energy, and are no longer compared.
func EraseClosings(ctx context.Context, q Querier, pdl string, before time.Time, ended []string, write bool) (count int64, err error) {
	meter, old, gone := "true", "true", "true"
	if pdl != "" {
		meter = "pdl = " + Literal(pdl)
	}
	if !before.IsZero() {
		old, gone = "qualite <> 'effacé' and jour_debut < "+Date(before), "contrat in "+texts(ended)
	}
	err = q.QueryRowContext(ctx, fmt.Sprintf(`select count(*) from (
			select pdl, contrat, jour_debut, periods.qualite from flux_private.closed_periods as periods
			left join flux_private.closed_classes using (mois, numero, pdl, contrat, jour_debut)
		) where %s and (%s or %s)`, meter, old, gone)).Scan(&count)
	if err != nil || !write {
		return count, err
	}
	var statements []string
	for _, table := range []string{"closed_periods", "closed_classes", "closed_entries", "acceptances"} {
		statements = append(statements, fmt.Sprintf("delete from flux_private.%s where %s and %s", table, meter, gone))
	}
	erase := func(table, condition string, columns ...string) string {
		return fmt.Sprintf("update flux_private.%s set %s = null where %s and %s", table, strings.Join(columns, " = null, "), meter, condition)
	}
	const erased = "qualite = 'effacé'"
	return count, Exec(ctx, q, append(statements,
		"update flux_private.closed_periods set "+erased+" where "+meter+" and "+old,
		"update flux_private.closed_classes set "+erased+" where "+meter+" and "+old,
		erase("closed_periods", erased, "energie_wh", "energie_fournie_wh", "turpe_variable_eur", "accise_eur"),
		erase("closed_classes", erased, "energie_wh", "energie_fournie_wh", "index_debut_wh", "index_fin_wh"),
		erase("closed_entries", `unite in ('kWh', 'MWh', 'h')
			and (mois, pdl, contrat) in (select (mois, pdl, contrat) from flux_private.closed_periods where `+erased+")", "quantite", "montant_ht"))...)
}
