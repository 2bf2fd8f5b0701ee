package query

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/store"
)

var validPDL = regexp.MustCompile(`^\d{14}$`)

// CheckPDL refuses what cannot be a meter's id, and so would match no row.
func CheckPDL(pdls ...string) error {
	for _, pdl := range pdls {
		if !validPDL.MatchString(pdl) {
			return fault.Usage.Errorf("%q is not a PDL", pdl).Hint("a PDL has 14 digits, and may start with 0")
		}
	}
	return nil
}

// ForMeters keeps the rows of some meters.
func (s Select) ForMeters(pdls []string) (Select, error) {
	if s.column("pdl") < 0 {
		return s, fault.Usage.Errorf("--pdl needs a column named pdl, and the result has none").Hint("select that column, or leave --pdl out")
	}
	if len(pdls) == 0 {
		return s, fault.Usage.Errorf("--pdl names no meter").Hint("give one or more, separated by commas")
	}
	literals := make([]string, len(pdls))
	for i, pdl := range pdls {
		if err := CheckPDL(strings.TrimSpace(pdl)); err != nil {
			return s, err
		}
		literals[i] = store.Literal(strings.TrimSpace(pdl))
	}
	return s.where("pdl in (" + strings.Join(literals, ", ") + ")"), nil
}

// Lacks returns the meters that have no row.
func (s Select) Lacks(ctx context.Context, db *store.DB, pdls []string) ([]string, error) {
	absent, err := store.Column[string](ctx, db,
		"select trim(pdl) from unnest(?::varchar[]) as asked(pdl) except select pdl::varchar from "+s.From+" order by 1", pdls)
	return absent, ExplainRun(ctx, db, err)
}

// During keeps the rows dated from the first day, included, to the second,
// excluded; a zero day is no bound. It also returns the column that dates a row.
func (s Select) During(from, to time.Time) (Select, string, error) {
	i := slices.IndexFunc(s.Columns, isDated)
	for _, name := range []string{"date_facture", "date_evenement", "date_releve", "jour", "jour_debut", "debut"} {
		if named := s.column(name); named >= 0 && isDated(s.Columns[named]) {
			i = named
			break
		}
	}
	if i < 0 {
		return s, "", fault.Usage.Errorf("--from and --to need a date column, and the result has none").Hint("select one, or filter in the SQL")
	}
	name := s.Columns[i].Name
	if !from.IsZero() {
		s = s.where(store.Ident(name) + " >= " + store.Literal(from.Format(time.DateOnly)))
	}
	if !to.IsZero() {
		s = s.where(store.Ident(name) + " < " + store.Literal(to.Format(time.DateOnly)))
	}
	return s, name, nil
}

func isDated(c output.Column) bool {
	return c.Kind == output.Date || c.Kind == output.Timestamp || c.Kind == output.Instant
}

func (s Select) column(name string) int {
	return slices.IndexFunc(s.Columns, func(c output.Column) bool { return strings.EqualFold(c.Name, name) })
}

func (s Select) where(condition string) Select {
	s.From = "(from " + s.From + " where " + condition + ")"
	return s
}
