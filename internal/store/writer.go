package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"flux/internal/fault"
)

// Writer commits archives: their documents, deliveries and ledger rows together.
type Writer struct {
	db      *DB
	started time.Time
	commits int
}

// Document is a member of an archive, ready to be stored.
type Document struct {
	ID, Family, Code string
	Member           string
	PublishedAt      time.Time
	Sequence         int64 // -1 if there is none
	Part, Parts      int
	Entries          int64
	Bytes            int64  // of JSON
	Layout           string // how it is written, as JSON; empty if there is nothing to say
	Paths            []string
	Slices           func(yield func(Slice) error) error
	OpenEnded        bool // its last line has no end
	Overwritten      bool // its name is a user's, which may go back to an earlier content

	IsNew bool // set by the Writer: it had never landed before
}

// Slice is a document with only some occurrences of its repeating element.
type Slice struct {
	Number        int   // from 1
	FirstPosition int64 // of its first occurrence, in the whole document
	JSON          []byte
}

// delivery is a document as one archive brought it.
type delivery struct {
	*Document
	archive     *Archive
	hasNamesake bool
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
	repeats    bool                  // the ledger already has one of the archives' names, members' names or documents
	deliveries []delivery            // not recorded yet
	fresh      map[string][]delivery // by family: documents never seen
	again      map[string][]string   // by family: ids of documents delivered anew, or whose name is
}

// mergeEvery is how many of one landing's commits may each add a small row group to
// the ledger before they are merged, which rewrites it. A night's few are left to Close.
const mergeEvery = 4

// NewWriter also clears what a killed run left.
func NewWriter(ctx context.Context, db *DB) (*Writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	return &Writer{db: db, started: time.Now()}, errors.Join(db.defineIncoming(conn), dropOrphans(ctx, conn), conn.Close())
}

// ErrTooLarge means that some archive does not fit in the memory limit. Nothing was written.
var ErrTooLarge = errors.New("too large")

// Write commits all the archives or none, and marks their new documents. They
// should hold about PartBytes in all, or be one archive of any size.
func (w *Writer) Write(ctx context.Context, archives []*Archive) error {
	conn, err := w.db.Conn(ctx)
	if err == nil {
		err = errors.Join(w.writeOn(ctx, conn, archives), conn.Close())
	}
	if IsOutOfMemory(err) {
		return errors.Join(ErrTooLarge, dropOrphans(ctx, w.db))
	}
	if err != nil && ctx.Err() == nil {
		return fault.Failed.Errorf("%s: cannot store %s: %s", w.db.Path, archives[0].Name, strings.SplitN(err.Error(), "\n", 2)[0]).
			Hint("what landed before is kept; check that the disk has room, then run again")
	}
	return err
}

func (w *Writer) writeOn(ctx context.Context, conn *sql.Conn, archives []*Archive) error {
	c, err := w.newCommit(ctx, conn, archives)
	if err != nil {
		return err
	}
	staged := map[string][]*pendingPart{}
	var waiting *pendingPart // the one new part that goes with the ledger
	for family, fresh := range c.fresh {
		if waiting != nil {
			if err := waiting.commit(ctx, conn); err != nil {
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
		if err := w.recordArchives(ctx, conn, archives, c); err != nil || !c.repeats {
			return err
		}
		return dropUnkept(ctx, conn)
	}
	w.commits++
	return saved(ctx, conn, w.commits%mergeEvery == 0, record)
}

// newCommit sets the archives against the deliveries already recorded.
func (w *Writer) newCommit(ctx context.Context, conn *sql.Conn, archives []*Archive) (*commit, error) {
	c := &commit{fresh: map[string][]delivery{}, again: map[string][]string{}}
	keys := rows{columns: "key text"}
	for _, a := range archives {
		keys.add(a.Name)
		for _, d := range a.Documents {
			keys.add(d.ID)
			keys.add(d.Member)
		}
	}
	ctx = keys.offer(ctx)
	err := conn.QueryRowContext(ctx, `select coalesce(max(change), 0) + 1, coalesce(bool_or(key in (from incoming())), false) from (
		select change, unnest([document_id, member]) as key from flux_private.deliveries union all select 0, name from flux_private.archives
	)`).Scan(&c.change, &c.repeats)
	var recorded []pastDelivery
	if err == nil && c.repeats {
		recorded, err = Select(ctx, conn, func(k *pastDelivery) []any {
			return []any{&k.family, &k.id, &k.archive, &k.member, &k.published, &k.latest}
		}, `select family, document_id, archive, member, coalesce(epoch_us(published_at), 0),
				epoch_us(landed_at) <> ? and change = (select max(change) from flux_private.deliveries same where same.archive = d.archive and same.member = d.member)
			from flux_private.deliveries d where document_id in (from incoming()) or member in (from incoming())`, w.started.UnixMicro())
	}
	if err != nil {
		return nil, err
	}
	seen := map[deliveryKey]bool{} // a key with only a family and an id stands for the document
	latest := map[deliveryKey]bool{}
	renewed := map[[2]string]bool{}       // by archive and member
	namesakes := map[[2]string][]string{} // ids, by family and member
	for _, one := range recorded {
		namesakes[[2]string{one.family, one.member}] = append(namesakes[[2]string{one.family, one.member}], one.id)
		seen[one.deliveryKey], seen[deliveryKey{family: one.family, id: one.id}] = true, true
		latest[one.deliveryKey] = latest[one.deliveryKey] || one.latest
	}
	for _, a := range archives {
		if a.Kept != nil {
			var stored bool
			if err := conn.QueryRowContext(ctx, "select exists (from flux_private.archives where kept = ?)", a.Kept.ID).Scan(&stored); err != nil {
				return nil, err
			}
			if a.KeptID = a.Kept.ID; !stored && !seen[deliveryKey{id: a.KeptID}] {
				c.fresh[keptFamily], seen[deliveryKey{id: a.KeptID}] = append(c.fresh[keptFamily], delivery{Document: a.Kept}), true
			}
		}
		for _, d := range a.Documents {
			document := deliveryKey{family: d.Family, id: d.ID}
			key := deliveryKey{family: d.Family, id: d.ID, archive: a.Name, member: d.Member}
			if !d.PublishedAt.IsZero() {
				key.published = d.PublishedAt.UnixMicro()
			}
			name := [2]string{a.Name, d.Member}
			if seen[key] && (latest[key] && !renewed[name] || !d.Overwritten) {
				continue
			}
			others := [2]string{d.Family, d.Member}
			c.deliveries = append(c.deliveries, delivery{d, a, seen[document] || len(namesakes[others]) > 0})
			if d.IsNew = !seen[document]; d.IsNew {
				c.fresh[d.Family] = append(c.fresh[d.Family], delivery{Document: d, archive: a})
			} else {
				c.again[d.Family] = append(c.again[d.Family], d.ID)
			}
			c.again[d.Family] = append(c.again[d.Family], namesakes[others]...)
			namesakes[others] = append(namesakes[others], d.ID)
			seen[key], seen[document], renewed[name] = true, true, true
		}
	}
	return c, nil
}

// recordDeliveries dates them all by the start of the run, which tells runs apart.
func (w *Writer) recordDeliveries(ctx context.Context, conn *sql.Conn, c *commit) error {
	added := rows{columns: `change integer, document_id text, family text, flux_type text, archive text, location text, member text,
		modified_at instant, published_at instant, sequence integer, part integer, parts integer, entries integer, landed_at instant,
		open_ended boolean, unfinished boolean`}
	for _, one := range c.deliveries {
		a, d, unfinished := one.archive, one.Document, driver.Value(false)
		if one.hasNamesake {
			unfinished = nil
		}
		added.add(c.change, d.ID, d.Family, d.Code, a.Name, a.Location, d.Member,
			timeOrNull(a.ModifiedAt), timeOrNull(d.PublishedAt), sequenceOrNull(d.Sequence),
			orNull(int64(d.Part)), orNull(int64(d.Parts)), d.Entries, w.started.UTC(), d.OpenEnded, unfinished)
	}
	return added.insert(ctx, conn, "flux_private.deliveries")
}

// recordElements adds the paths that a family had never shown.
func recordElements(ctx context.Context, conn *sql.Conn, family string, fresh []delivery) error {
	holder := map[string]string{}
	for _, d := range slices.Backward(fresh) {
		for _, path := range d.Paths {
			holder[path] = d.ID
		}
	}
	known, err := Column[string](ctx, conn, "select path from flux_private.elements where family = "+Literal(family))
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
