package lander

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/store"
)

// writer commits archives: their documents, deliveries and ledger rows together.
type writer struct {
	db      *store.DB
	started time.Time
}

// delivery is a document as one archive brought it.
type delivery struct {
	*archive
	*document
}

// deliveryKey is what makes two deliveries the same one.
type deliveryKey struct {
	family, id, archive, member string
	published                   int64 // microseconds; 0 if unknown
}

type pastDelivery struct {
	deliveryKey
	latest bool // under its name, and from an earlier run
}

// commit is what a group of archives adds to the database.
type commit struct {
	change     int64
	repeats    bool                  // the ledger already has one of the archives' names, or of their documents
	deliveries []delivery            // not recorded yet
	fresh      map[string][]delivery // by family: documents never seen
	again      map[string][]string   // by family: ids of documents delivered anew
}

func newWriter(ctx context.Context, db *store.DB) (*writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	return &writer{db: db, started: time.Now()}, errors.Join(defineIncoming(conn), dropOrphans(ctx, conn), conn.Close())
}

// write commits all the archives or none, and marks their new documents. They
// should hold about store.PartBytes in all, or be one archive of any size.
func (w *writer) write(ctx context.Context, archives []*archive) error {
	conn, err := w.db.Conn(ctx)
	if err == nil {
		err = errors.Join(w.writeOn(ctx, conn, archives), conn.Close())
	}
	if err != nil && ctx.Err() == nil {
		return fault.Failed.Errorf("%s: cannot store %s: %s", w.db.Path, archives[0].Name, strings.SplitN(err.Error(), "\n", 2)[0]).
			Hint("what landed before is kept; check that the disk has room and that --memory-limit is not too low, then run again")
	}
	return err
}

func (w *writer) writeOn(ctx context.Context, conn *sql.Conn, archives []*archive) error {
	c, err := w.newCommit(ctx, conn, archives)
	if err != nil {
		return err
	}
	staged := map[string][]*part{}
	var waiting *part // the one new part that goes with the ledger
	for family, fresh := range c.fresh {
		if waiting != nil {
			if err := waiting.commit(ctx, conn, c.change); err != nil {
				return err
			}
		}
		parts, err := stage(ctx, conn, family, fresh, c.change)
		if err != nil {
			return err
		}
		staged[family], waiting = parts, nil
		if len(parts) > 0 && !parts[0].registered {
			waiting = parts[len(parts)-1]
		}
	}
	record := func() error {
		if err := w.recordDeliveries(ctx, conn, c); err != nil {
			return err
		}
		for family, parts := range staged {
			if err := register(ctx, conn, parts, c.change); err != nil {
				return err
			}
			if err := recordElements(ctx, conn, family, c.fresh[family]); err != nil {
				return err
			}
		}
		for family, ids := range c.again {
			if err := redeliver(ctx, conn, family, ids, c.change); err != nil {
				return err
			}
		}
		return w.recordArchives(ctx, conn, archives, c)
	}
	if waiting != nil {
		return checkpointed(ctx, conn, c.change, record)
	}
	return store.Atomically(ctx, conn, record)
}

// newCommit sets the archives against the deliveries already recorded.
func (w *writer) newCommit(ctx context.Context, conn *sql.Conn, archives []*archive) (*commit, error) {
	c := &commit{fresh: map[string][]delivery{}, again: map[string][]string{}}
	keys := rows{columns: "key text"}
	for _, a := range archives {
		keys.add(a.Name)
		for _, d := range a.documents {
			keys.add(d.id)
		}
	}
	ctx = keys.offer(ctx)
	err := conn.QueryRowContext(ctx, `select coalesce(max(change), 0) + 1, coalesce(bool_or(key in (from incoming())), false) from (
		select change, document_id as key from flux_private.deliveries union all select 0, name from flux_private.archives
	)`).Scan(&c.change, &c.repeats)
	var recorded []pastDelivery
	if err == nil && c.repeats {
		recorded, err = store.Select(ctx, conn, func(k *pastDelivery) []any {
			return []any{&k.family, &k.id, &k.archive, &k.member, &k.published, &k.latest}
		}, `select family, document_id, archive, member, coalesce(epoch_us(published_at), 0),
				epoch_us(landed_at) <> ? and change = (select max(change) from flux_private.deliveries same where same.archive = d.archive and same.member = d.member)
			from flux_private.deliveries d where document_id in (from incoming())`, w.started.UnixMicro())
	}
	if err != nil {
		return nil, err
	}
	seen := map[deliveryKey]bool{} // a key with only a family and an id stands for the document
	latest := map[deliveryKey]bool{}
	renewed := map[[2]string]bool{} // by archive and member
	for _, one := range recorded {
		seen[one.deliveryKey], seen[deliveryKey{family: one.family, id: one.id}] = true, true
		latest[one.deliveryKey] = latest[one.deliveryKey] || one.latest
	}
	for _, a := range archives {
		for _, d := range a.documents {
			document := deliveryKey{family: d.family, id: d.id}
			key := deliveryKey{family: d.family, id: d.id, archive: a.Name, member: d.member}
			if at := a.publishedAt(d); !at.IsZero() {
				key.published = at.UnixMicro()
			}
			// A dataset's file is often overwritten, and may go back to an earlier content.
			name := [2]string{a.Name, d.member}
			if seen[key] && (latest[key] && !renewed[name] || !a.name.ByPattern && !d.name.ByPattern) {
				continue
			}
			c.deliveries = append(c.deliveries, delivery{a, d})
			if d.isNew = !seen[document]; d.isNew {
				c.fresh[d.family] = append(c.fresh[d.family], delivery{a, d})
			} else {
				c.again[d.family] = append(c.again[d.family], d.id)
			}
			seen[key], seen[document], renewed[name] = true, true, true
		}
	}
	return c, nil
}

// recordDeliveries dates them all by the start of the run, which tells runs apart.
func (w *writer) recordDeliveries(ctx context.Context, conn *sql.Conn, c *commit) error {
	added := rows{columns: `change integer, document_id text, family text, flux_type text, archive text, location text, member text,
		modified_at instant, published_at instant, sequence integer, part integer, parts integer, entries integer, landed_at instant`}
	for _, one := range c.deliveries {
		a, d := one.archive, one.document
		added.add(c.change, d.id, d.family, d.code, a.Name, a.Location, d.member,
			timeOrNull(a.ModTime), timeOrNull(a.publishedAt(d)), sequenceOrNull(a.sequence(d)),
			orNull(int64(d.name.Part)), orNull(int64(d.name.Parts)), d.entries, w.started.UTC())
	}
	return added.insert(ctx, conn, "flux_private.deliveries")
}

// recordElements adds the paths that a family had never shown.
func recordElements(ctx context.Context, conn *sql.Conn, family string, fresh []delivery) error {
	holder := map[string]string{}
	for _, d := range slices.Backward(fresh) {
		for _, path := range d.paths {
			holder[path] = d.id
		}
	}
	known, err := store.Column[string](ctx, conn, "select path from flux_private.elements where family = "+store.Literal(family))
	for _, path := range known {
		delete(holder, path)
	}
	if err != nil || len(holder) == 0 {
		return err
	}
	added := rows{columns: "family text, path text, document_id text"}
	for _, path := range slices.Sorted(maps.Keys(holder)) {
		added.add(family, path, holder[path])
	}
	return added.insert(ctx, conn, "flux_private.elements")
}

// recordArchives writes a ledger row for each archive, in place of:
//   - whatever did not land from the same location;
//   - the same content at the same location, merely touched or read again;
//   - once it lands, earlier runs' rejects of the same name.
func (w *writer) recordArchives(ctx context.Context, conn *sql.Conn, archives []*archive, c *commit) error {
	delivers := map[*archive]bool{}
	for _, d := range c.deliveries {
		delivers[d.archive] = true
	}
	now := time.Now().UTC()
	added := rows{columns: `name text, location text, size integer, modified_at instant, status text, flux text, published_at instant,
		sequence_key text, sequence integer, part integer, parts integer, name_known boolean,
		cause text, hint text, seen_at instant, left_out_under text, delivers boolean`}
	for _, a := range archives {
		added.add(a.Name, a.Location, a.Size, timeOrNull(a.ModTime), string(a.status), orNull(a.flux()), timeOrNull(a.published()),
			orNull(a.name.SequenceKey), sequenceOrNull(a.name.Sequence), orNull(int64(a.name.Part)), orNull(int64(a.name.Parts)), a.name.Known,
			orNull(a.explanation()), orNull(a.hint), now, orNull(a.leftOutUnder), delivers[a])
	}
	const insert = "insert into flux_private.archives by name select * exclude (delivers) from incoming()"
	if !c.repeats {
		return store.Exec(added.offer(ctx), conn, insert)
	}
	err := store.Exec(added.offer(ctx), conn, fmt.Sprintf(`delete from flux_private.archives old using incoming() new
		where old.name = new.name and (
			old.location = new.location and old.status <> 'landed'
			or new.status = 'landed' and old.status = 'landed' and old.location = new.location and old.size = new.size
				and (not new.delivers or old.modified_at is not distinct from new.modified_at)
			or new.status = 'landed' and old.status = 'rejected' and epoch_us(old.seen_at) < %d and not starts_with(new.location, %s))`,
		w.started.UnixMicro(), store.Literal(importedFrom)), insert)
	if err != nil {
		return err
	}
	return dropImportedTwins(ctx, conn)
}

// explanation is the ledger's cause.
func (a *archive) explanation() string {
	switch {
	case a.status == landed && len(a.leftOut) > 0:
		return "left out: " + strings.Join(a.leftOut, ", ")
	case a.member != "":
		return a.member + ": " + a.cause
	}
	return a.cause
}
