package store

import (
	"context"
	"crypto/sha256"
	"fmt"
)

// Tombstones are the documents that `flux forget` has removed, each with the file that
// brought it. They are digests, as a name may hold a PDL.
type Tombstones map[string]bool

// tombstone is the same digest in SQL, for a row of deliveries.
const tombstone = "sha256(archive || '/' || document_id)"

// Has reports whether that file's copy of a document was removed.
func (t Tombstones) Has(archive, id string) bool {
	return len(t) > 0 && t[fmt.Sprintf("%x", sha256.Sum256([]byte(archive+"/"+id)))]
}

// ReadTombstones returns them all.
func ReadTombstones(ctx context.Context, q Querier) (Tombstones, error) {
	digests, err := Column[string](ctx, q, "select digest from flux_private.forgotten")
	all := Tombstones{}
	for _, digest := range digests {
		all[digest] = true
	}
	return all, err
}
