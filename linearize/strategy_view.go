package linearize

import (
	"context"
	"database/sql"

	"flux/internal/store"
)

// A view has no rows to write. It is defined over the stored tables alone, so that
// it depends on no other view. A user's is checked whole when its input changes.

func (e *engine) updateView(ctx context.Context, n *node, what news, wanted bool) error {
	out := e.outcomes[n]
	redefined := n.built.Fingerprint != n.fingerprint
	if redefined {
		err := e.db.Tx(ctx, func(conn *sql.Conn) error {
			return e.define(ctx, conn, n, "view", "create view "+n.table()+" as "+n.bound(nil), store.Built{})
		})
		if err != nil {
			return err
		}
	}
	if !wanted || !redefined && !e.full && !what.any() {
		return nil
	}
	findings, err := check(ctx, e.db, n, n.table())
	if err != nil {
		return err
	}
	if out.findings = findings; !blocking(findings) {
		n.built.Seen, n.built.Through = what.seen, n.through()
	}
	n.built.Version = store.NewVersion()
	return e.recordFindings(ctx, e.db, n, findings, n.table())
}
