package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
)

// Tombstones are the documents that `flux forget` has removed or altered, each with the file that brought
// it. They are digests, as a name may hold a PDL. Each has the number of erasures that were made before it.
type Tombstones map[string]int

// tombstone is the same digest in SQL, for a row of deliveries.
const tombstone = "sha256(archive || '/' || document_id)"

const lastErasure = "(select coalesce(max(numero), 0) from flux_private.erasures)"

func tombstoneOf(archive, id string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(archive+"/"+id)))
}

// bury returns the statement that gives some deliveries their tombstones.
func bury(condition string) string {
	return "insert into flux_private.forgotten select distinct " + tombstone + ", " + lastErasure + " from flux_private.deliveries where " + condition
}

// Has reports whether that file's copy of a document was removed.
func (t Tombstones) Has(archive, id string) bool {
	if len(t) == 0 {
		return false
	}
	_, found := t[tombstoneOf(archive, id)]
	return found
}

// ReadTombstones returns them all.
func ReadTombstones(ctx context.Context, q Querier) (Tombstones, error) {
	type row struct {
		digest   string
		erasures int
	}
	rows, err := Select(ctx, q, func(r *row) []any { return []any{&r.digest, &r.erasures} },
		"select digest, min(erasures) from flux_private.forgotten group by digest")
	all := Tombstones{}
	for _, r := range rows {
		all[r.digest] = r.erasures
	}
	return all, err
}

// MeterMark is a digest of a PDL that is too short to tell which: thousands of numbers have the same.
func MeterMark(pdl string) string {
	digest := sha256.Sum256([]byte(strings.TrimLeft(pdl, "0")))
	return fmt.Sprintf("%x", digest[:4])
}

// RecordErasure notes that of a meter or, with none, of old measures.
func RecordErasure(ctx context.Context, q Querier, pdl string) error {
	mark := ""
	if pdl != "" {
		mark = MeterMark(pdl)
	}
	return Exec(ctx, q, "insert into flux_private.erasures select "+lastErasure+" + 1, "+Literal(mark))
}

// ErasedSince returns the marks of the meters that were erased in a document, or after it was withdrawn.
// An empty one stands for any meter.
func (t Tombstones) ErasedSince(ctx context.Context, q Querier, archive, id string) ([]string, error) {
	before, found := t[tombstoneOf(archive, id)]
	if !found {
		return nil, nil
	}
	return Column[string](ctx, q, "select distinct meter_mark from flux_private.erasures where numero > ?", before)
}

// IsDelivered reports whether the database holds a document.
func IsDelivered(ctx context.Context, q Querier, id string) (found bool, err error) {
	err = q.QueryRowContext(ctx, "select exists (from flux_private.deliveries where document_id = ?)", id).Scan(&found)
	return found, err
}
