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

// KeptWithErasures returns the kept archives of which a document has been altered.
func KeptWithErasures(ctx context.Context, q Querier) ([]Archive, error) {
	return Select(ctx, q, func(a *Archive) []any { return []any{&a.Name, &a.KeptID} }, `
		select distinct name, kept from flux_private.archives
		where kept is not null and name in (
			select archive from flux_private.deliveries
			where `+tombstone+` in (select digest from flux_private.forgotten where erasures = `+lastErasure+` - 1)
		)`)
}

// ReplaceKept gives a kept archive other bytes, under the same id.
func ReplaceKept(ctx context.Context, q Querier, kept *Document) error {
	parts, err := RawParts(ctx, q, keptFamily, 0)
	if err != nil {
		return err
	}
	for _, p := range parts {
		if err := Exec(ctx, q, "delete from "+partTable(p.Name)+" where _document_id = "+Literal(kept.ID)); err != nil {
			return err
		}
	}
	return kept.Slices(func(piece Slice) error {
		_, err := q.ExecContext(ctx, "insert into "+partTable(parts[len(parts)-1].Name)+" values (?, ?, ?)", kept.ID, piece.Number, piece.JSON)
		return err
	})
}

// KeptCopy is the bytes of an archive that could not be read, or only in part.
type KeptCopy struct {
	Location, ID string
	HasLanded    bool
}

// KeptCopies returns them by location. Of two, that which has not landed.
func KeptCopies(ctx context.Context, q Querier) (map[string]KeptCopy, error) {
	rows, err := Select(ctx, q, func(k *KeptCopy) []any { return []any{&k.Location, &k.ID, &k.HasLanded} },
		"select location, kept, status = 'landed' as has_landed from flux_private.archives where kept is not null order by has_landed desc")
	copies := map[string]KeptCopy{}
	for _, row := range rows {
		copies[row.Location] = row
	}
	return copies, err
}
