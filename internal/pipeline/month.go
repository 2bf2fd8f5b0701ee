package pipeline

import (
	"context"
	"errors"

	"flux/internal/fault"
	"flux/internal/month"
	"flux/internal/store"
)

// billing is the tables that a closing reads or changes.
func billing() []string {
	return []string{"periodes", "periodes_par_classe", "clotures", "ecritures", "regularisations"}
}

// CloseMonth brings the periods up to date, has the closing delivered, and only then records it.
// A draft with nothing to add is neither delivered nor recorded.
func (p Pipeline) CloseMonth(ctx context.Context, db *store.DB, request month.Request, accepted []string, deliver func(month.Draft) error) (month.Draft, error) {
	built, err := p.Linearize(ctx, db, Build{Select: billing()})
	if err != nil || built.IsBlocked() {
		return month.Draft{}, errors.Join(err, built.Err(),
			fault.Finding.Errorf("the month was not closed, as its tables are not up to date").Hint("mend that, and close it again"))
	}
	if err := request.CheckContract(ctx, db); err != nil {
		return month.Draft{}, err
	}
	draft, err := request.Draft(ctx, db, accepted)
	if err != nil || draft.IsEmpty() {
		return draft, errors.Join(err, built.Err())
	}
	if err := deliver(draft); err != nil {
		return draft, err
	}
	if err := draft.Record(ctx, db); err != nil {
		return draft, err
	}
	return draft, errors.Join(p.followLedger(ctx, db), built.Err())
}

// ReopenMonth cancels the month's last closing, and returns it.
func (p Pipeline) ReopenMonth(ctx context.Context, db *store.DB, request month.Request) (month.Statement, error) {
	cancelled, err := request.Reopen(ctx, db)
	if err != nil {
		return cancelled, err
	}
	return cancelled, p.followLedger(ctx, db)
}

// followLedger updates and publishes the tables that show the closings.
func (p Pipeline) followLedger(ctx context.Context, db *store.DB) error {
	_, err := p.Linearize(ctx, db, Build{Select: billing(), Publish: true})
	return err
}
