package lander

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander/internal/source"
	"flux/lander/internal/spool"
)

// An Enedis archive that cannot be read, or not all of it, is stored as it came. It is
// tried again from the database when a key, a flux or a limit is added.

// keep has an archive's bytes go with its ledger row.
func (a *archive) keep(fetched *spool.Buffer) error {
	hash := sha256.New()
	if _, err := io.Copy(hash, fetched.Reader()); err != nil {
		return err
	}
	a.cleanup = append(a.cleanup, fetched.Close)
	a.kept = inPieces(fmt.Sprintf("%x", hash.Sum(nil)), fetched)
	return nil
}

func inPieces(id string, content *spool.Buffer) *store.Document {
	return &store.Document{ID: id, Bytes: content.Size(), Slices: func(yield func(store.Slice) error) error {
		for file, number := content.Reader(), 1; ; number++ {
			piece, err := io.ReadAll(io.LimitReader(file, 1<<20))
			if err != nil || len(piece) == 0 {
				return err
			}
			if err := yield(store.Slice{Number: number, JSON: piece}); err != nil {
				return err
			}
		}
	}}
}

// keptSource shows the kept archives that have not been tried with what is known now.
type keptSource struct {
	db    *store.DB
	known string
}

func (k keptSource) List(ctx context.Context) ([]source.File, error) {
	kept, err := store.KeptUnder(ctx, k.db, k.known)
	files := make([]source.File, len(kept))
	for i, a := range kept {
		files[i] = source.File{Name: a.Name, Location: a.Location, Path: a.KeptID, Size: a.Size, ModTime: a.ModifiedAt, Changed: a.ChangedAt}
	}
	return files, err
}

func (k keptSource) Fetch(ctx context.Context, file source.File, w io.Writer) error {
	return store.WriteKept(ctx, k.db, file.Path, w)
}

func (keptSource) Close() error { return nil }

// retryKept reports only what lands: the others were told when they came, and `flux audit` has them.
func (r *run) retryKept(ctx context.Context) error {
	from := settings.Source{Concurrency: 1}
	for _, one := range r.Sources {
		from.Keys = append(from.Keys, one.Keys...)
	}
	src := keptSource{r.db, r.ledger.digest}
	files, err := src.List(ctx)
	var todo []*archive
	for _, file := range files {
		if a := newArchive(file, r.Catalog); r.selection.mayHold(a) {
			todo = append(todo, a)
		}
	}
	return errors.Join(err, r.land(ctx, src, from, todo, func(a *archive) {
		if a.hasNewDocument() {
			r.report.add(a)
		}
	}))
}
