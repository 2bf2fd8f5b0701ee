package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
)

// keptFamily has the parts that hold archives as they came, in pieces. It has no raw view.
const keptFamily = "_kept"

const keptColumns = "_document_id varchar, _slice integer, content blob using compression uncompressed"

// KeptUnder returns the kept archives that were last tried under other flux and keys than known.
func KeptUnder(ctx context.Context, q Querier, known string) ([]Archive, error) {
	type row struct {
		Archive
		modified, changed sql.NullTime
	}
	rows, err := Select(ctx, q, func(r *row) []any { return []any{&r.Name, &r.Location, &r.Size, &r.modified, &r.changed, &r.KeptID} },
		`select name, location, size, modified_at, changed_at, kept from flux_private.archives
		where kept is not null and status <> 'ignored' and left_out_under <> `+Literal(known)+" order by published_at, name")
	archives := make([]Archive, len(rows))
	for i, r := range rows {
		archives[i], archives[i].ModifiedAt, archives[i].ChangedAt = r.Archive, r.modified.Time, r.changed.Time
	}
	return archives, err
}

// WriteKept writes the bytes of a kept archive.
func WriteKept(ctx context.Context, q Querier, id string, w io.Writer) error {
	parts, err := RawParts(ctx, q, keptFamily, 0)
	for _, p := range parts {
		pieces, readErr := Column[[]byte](ctx, q, "select content from "+partTable(p.Name)+" where _document_id = "+Literal(id)+" order by _slice")
		for _, piece := range pieces {
			_, writeErr := w.Write(piece)
			err = errors.Join(err, writeErr)
		}
		if err = errors.Join(err, readErr); err != nil {
			break
		}
	}
	return err
}

// dropUnkept removes the bytes of the archives that have since landed whole.
func dropUnkept(ctx context.Context, q Querier) error {
	parts, err := RawParts(ctx, q, keptFamily, 0)
	for _, p := range parts {
		if err == nil {
			err = Exec(ctx, q, "delete from "+partTable(p.Name)+" where _document_id not in (select kept from flux_private.archives where kept is not null)")
		}
	}
	return err
}
