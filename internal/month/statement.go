package month

import (
	"context"
	"fmt"

	"flux/internal/read/conso"
	"flux/internal/store"
)

// Statement is a month's figures: as they stand, or as one closing has them.
type Statement struct {
	Request
	Closing *store.Closing // nil for the month as it stands
	figures store.Figures
}

// call returns the query for one of the macros that take periods, classes and a grid.
func (s Statement) call(macro string, grid conso.Grid) string {
	return fmt.Sprintf(`(with shown_periods as (from (%s) where jour_debut is not null and %s), shown_classes as (from (%s) where %[2]s)
		from %[4]s(shown_periods, shown_classes, nullif(%s, '')))`, s.figures.Periods, s.scope(), s.figures.Classes, macro, store.Literal(string(grid)))
}

// Periods returns the query for a row per period.
func (s Statement) Periods() string { return "from " + s.call("month_periods", s.Grid) }

// Classes returns the query for a row per period and time class, on one grid or else on the billed one.
func (s Statement) Classes(grid conso.Grid) string { return "from " + s.call("month_classes", grid) }

// Grids returns those to give a sheet each: the one asked for, else all that have rows.
func (s Statement) Grids(ctx context.Context, db *store.DB) ([]conso.Grid, error) {
	if s.Grid != "" {
		return []conso.Grid{s.Grid}, nil
	}
	return store.Column[conso.Grid](ctx, db,
		"select grille from ("+s.figures.Classes+") where grille is not null and "+s.scope()+" group by grille order by grille <> 'fournisseur', grille")
}

// OpenPoints returns the query for what is not ready to bill, in the month as it stands.
func (r Request) OpenPoints() string {
	uncontracted := Request{Meters: r.Meters}.scope()
	if r.Contract != "" {
		uncontracted = "false"
	}
	return fmt.Sprintf("from (from %s union all by name from read_without_contract(%s) where %s) order by pdl, jour_debut, motif",
		r.Current().call("open_points", r.Grid), store.Date(r.First), uncontracted)
}

const entryColumns = `pdl, contrat, poste, classe_temporelle, puissance_souscrite_kva, puissances_par_classe,
	formule_tarifaire_acheminement, quantite, unite, montant_ht`

// Added returns the query for what its closing added.
func (s Statement) Added() string {
	return fmt.Sprintf("select %s as mois, %d as numero, %s from (%s) where %s order by all",
		store.Date(s.First), s.Closing.Number, entryColumns, s.figures.Entries, s.scope())
}

// Arrears returns the query for what is still to bill from earlier months.
func (r Request) Arrears() string {
	return "select mois, " + entryColumns + " from ecritures where numero is null and mois < " + store.Date(r.First) + " and " + r.scope() + " order by all"
}

// Summary is a statement's totals. Amounts are as DuckDB writes them.
type Summary struct {
	Periods, NotReady, Meters, Days int
	KWh, SuppliedKWh                string
	Fixed, Variable, CTA, Excise    string // euros, of the periods that have them
	Unpriced                        int    // periods that lack one of these
}

// Summary adds up the periods.
func (s Statement) Summary(ctx context.Context, db *store.DB) (sum Summary, err error) {
	query := `select count(*), count(motif), count(distinct pdl), coalesce(sum(nb_jours), 0)::integer,
		coalesce(sum(columns(['energie_kwh', 'energie_fournie_kwh'])), 0)::varchar,
		coalesce(sum(columns('_eur$')), 0)::varchar,
		count(*) - count(turpe_fixe_eur + turpe_variable_eur + cta_eur + accise_eur) ` + s.Periods()
	if err := db.DefineFor(ctx, query); err != nil {
		return sum, err
	}
	err = db.QueryRowContext(ctx, query).Scan(&sum.Periods, &sum.NotReady, &sum.Meters, &sum.Days, &sum.KWh, &sum.SuppliedKWh,
		&sum.Fixed, &sum.Variable, &sum.CTA, &sum.Excise, &sum.Unpriced)
	return sum, err
}

// Entries is a sum of rows of ecritures.
type Entries struct {
	Contracts, Days int
	KWh, Euros      float64
}

func sumEntries(ctx context.Context, db *store.DB, rows string) (sum Entries, err error) {
	err = db.QueryRowContext(ctx, `select count(distinct (mois, pdl, contrat)),
		coalesce(sum(quantite) filter (poste = 'jours'), 0)::integer,
		coalesce(sum(quantite) filter (poste = 'fourniture'), 0)::double,
		coalesce(sum(montant_ht), 0)::double from (`+rows+")").Scan(&sum.Contracts, &sum.Days, &sum.KWh, &sum.Euros)
	return sum, err
}

// SumAdded adds up what its closing added.
func (s Statement) SumAdded(ctx context.Context, db *store.DB) (Entries, error) {
	return sumEntries(ctx, db, s.Added())
}

// SumDue adds up what the next closings would add: of this month, and of the other closed months.
func (r Request) SumDue(ctx context.Context, db *store.DB) (own, others Entries, err error) {
	due := "from ecritures where numero is null and " + r.scope() + " and mois "
	if own, err = sumEntries(ctx, db, due+"= "+store.Date(r.First)); err != nil {
		return own, others, err
	}
	others, err = sumEntries(ctx, db, due+"<> "+store.Date(r.First))
	return own, others, err
}

func (e Entries) String() string {
	return fmt.Sprintf("%+d days, %+.3f kWh supplied, %+.2f € of network and taxes", e.Days, e.KWh, e.Euros)
}
