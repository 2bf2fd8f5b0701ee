package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"strconv"
	"strings"
)

// pendingPart is a table of one family's documents, and the rows waiting to go in it.
type pendingPart struct {
	name, family string
	bytes        int64 // with the waiting rows
	registered   bool
	rows         [][]driver.Value
}

// dropOrphans removes the parts that a stopped run filled and never registered.
func dropOrphans(ctx context.Context, q Querier) error {
	orphans, err := Column[string](ctx, q, `select table_name from duckdb_tables()
		where database_name = ? and schema_name = 'flux_private' and starts_with(table_name, 'part_')
			and table_name not in (select name from flux_private.parts)`, Catalog)
	for _, name := range orphans {
		if err == nil {
			err = Exec(ctx, q, "drop table "+partTable(name))
		}
	}
	return err
}

// stage spreads a family's new documents over its last part, if they all fit,
// or else over new ones. Each that is full is committed on its own, so that
// memory stays bounded, and is seen by nobody until register. The last is left
// unwritten, so that it may go with the ledger's transaction.
func stage(ctx context.Context, conn *sql.Conn, family string, fresh []delivery, change int64) ([]*pendingPart, error) {
	existing, err := RawParts(ctx, conn, family, 0)
	if err != nil {
		return nil, err
	}
	var incoming int64
	for _, d := range fresh {
		incoming += d.Bytes
	}
	var parts []*pendingPart
	number, fits := 0, false
	var current *pendingPart
	if len(existing) > 0 {
		last := existing[len(existing)-1]
		number, _ = strconv.Atoi(last.Name[strings.LastIndexByte(last.Name, '_')+1:]) // as made below
		if fits = last.Bytes+incoming <= PartBytes; fits {
			current = &pendingPart{name: last.Name, family: family, bytes: last.Bytes, registered: true}
			parts = []*pendingPart{current}
		}
	}

	for _, d := range fresh {
		err := d.Slices(func(slice Slice) error {
			size := int64(len(slice.JSON))
			if current != nil && !fits && current.bytes+size > PartBytes {
				if err := current.commit(ctx, conn); err != nil {
					return err
				}
				current = nil
			}
			if current == nil {
				number++
				current = &pendingPart{name: fmt.Sprintf("part_%s_%05d", family, number), family: family}
				parts = append(parts, current)
			}
			current.bytes += size
			if family == keptFamily {
				current.rows = append(current.rows, []driver.Value{d.ID, int64(slice.Number), slice.JSON})
				return nil
			}
			current.rows = append(current.rows, []driver.Value{
				d.Member, timeOrNull(d.archive.ModifiedAt), d.archive.Name, d.Code, d.ID, timeOrNull(d.PublishedAt),
				int64(slice.Number), slice.FirstPosition, change, slice.JSON, bytes.HasPrefix(slice.JSON, []byte(`{"lignes":`)), orNull(d.Layout),
			})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// commit writes a new part in a transaction of its own.
func (p *pendingPart) commit(ctx context.Context, conn *sql.Conn) error {
	return saved(ctx, conn, false, func() error { return p.write(ctx, conn) })
}

// saved is Atomically, then a checkpoint, which takes the documents out of memory and makes them outlast a kill.
func saved(ctx context.Context, conn *sql.Conn, merges bool, work func() error) error {
	settings := "set preserve_insertion_order = true" // a parallel insert would copy them twice
	if !merges {
		settings += "; set max_vacuum_tasks = 0"
	}
	if err := Exec(ctx, conn, settings); err != nil {
		return err
	}
	err := Atomically(ctx, conn, work)
	if err == nil {
		err = Exec(context.WithoutCancel(ctx), conn, "checkpoint "+Catalog)
	}
	return cmp.Or(err, Exec(context.WithoutCancel(ctx), conn, "reset max_vacuum_tasks; set preserve_insertion_order = false"))
}

// write inserts the rows that still wait.
func (p *pendingPart) write(ctx context.Context, conn *sql.Conn) error {
	if len(p.rows) == 0 {
		return nil
	}
	waiting := rows{values: p.rows, columns: `file_name text, modification_date instant, _source_zip text, _flux_type text,
		_document_id text, _published_at instant, _slice integer, _first_position integer, _change integer, content text, _is_csv boolean, _layout text`}
	columns := partColumns
	if p.rows = nil; p.family == keptFamily {
		columns, waiting.columns = keptColumns, "_document_id text, _slice integer, content blob"
	}
	if !p.registered {
		if err := Exec(ctx, conn, "create or replace table "+partTable(p.name)+" ("+columns+")"); err != nil {
			return err
		}
	}
	return waiting.insert(ctx, conn, partTable(p.name))
}

// register makes one family's staged parts visible, within the ledger's transaction.
func register(ctx context.Context, conn *sql.Conn, parts []*pendingPart, change int64) error {
	if len(parts) == 0 {
		return nil
	}
	last := parts[len(parts)-1]
	if err := last.write(ctx, conn); err != nil {
		return err
	}
	if last.registered {
		_, err := conn.ExecContext(ctx, "update flux_private.parts set bytes = ?, change = ? where name = ?", last.bytes, change, last.name)
		return err
	}
	added := rows{columns: "name text, family text, bytes integer, change integer"}
	for _, p := range parts {
		added.add(p.name, p.family, p.bytes, change)
	}
	if err := added.insert(ctx, conn, "flux_private.parts"); err != nil || parts[0].family == keptFamily {
		return err
	}
	return refreshRawView(ctx, conn, parts[0].family)
}

// redeliver gives documents that came again, or whose name did, the names of their
// earliest delivery, and marks them as changed so that models look at them again.
func redeliver(ctx context.Context, conn *sql.Conn, family string, ids []string, change int64) error {
	if len(ids) == 0 {
		return nil
	}
	_, err := conn.ExecContext(ctx, `create or replace temp table earliest as
		select * from flux_private.deliveries
		where family = ? and document_id in (select unnest(?::varchar[]))
		qualify row_number() over (
			partition by document_id order by published_at nulls first, sequence nulls first, archive, member
		) = 1`, family, ids)
	if err != nil {
		return err
	}
	parts, err := RawParts(ctx, conn, family, 0)
	if err != nil {
		return err
	}
	for _, p := range parts {
		result, err := conn.ExecContext(ctx, "update "+partTable(p.Name)+` p
			set file_name = e.member, modification_date = e.modified_at, _source_zip = e.archive,
				_flux_type = e.flux_type, _published_at = e.published_at, _change = ?
			from earliest e where e.document_id = p._document_id`, change)
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n > 0 { // the driver never fails to count
			if _, err := conn.ExecContext(ctx, "update flux_private.parts set change = ? where name = ?", change, p.Name); err != nil {
				return err
			}
		}
	}
	return nil
}
