package pipeline

import (
	"context"
	"errors"
	"slices"

	"flux/internal/fault"
	"flux/internal/read/month"
	"flux/internal/store"
	"flux/linearize"
)

// CloseMonth brings the periods up to date, has them delivered, and only then records them.
func (p Pipeline) CloseMonth(ctx context.Context, db *store.DB, request month.Request, deliver func() error) error {
	build := Build{Select: []string{"regularisations", "periodes", "periodes_par_classe", "clotures"}}
	built, err := p.Linearize(ctx, db, build)
	if err != nil || slices.ContainsFunc(built.Findings, func(f linearize.Finding) bool { return f.Blocking }) {
		return errors.Join(err, built.Err(), fault.Finding.Errorf("the month was not closed, as its tables are not up to date").Hint("mend that, and close it again"))
	}
	if err := deliver(); err != nil {
		return err
	}
	if err := request.Close(ctx, db); err != nil {
		return err
	}
	_, err = p.Linearize(ctx, db, Build{Select: []string{"regularisations", "clotures"}, Publish: true})
	return errors.Join(err, built.Err())
}
