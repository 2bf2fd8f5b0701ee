package lander

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"flux/internal/fault"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander/internal/keyring"
	"flux/lander/internal/spool"
)

// What `flux forget` has removed does not land again. Naming its file restores a document that was only withdrawn.

// dropForgotten takes such documents out of an archive that has been read.
func (r *run) dropForgotten(ctx context.Context, a *archive) error {
	var staying []*store.Document
	for _, d := range a.documents {
		isForgotten := r.ledger.forgotten.Has(a.Name, d.ID)
		if isForgotten && a.named {
			var err error
			if isForgotten, err = r.wouldUndoErasure(ctx, a, d); err != nil {
				return err
			}
		}
		if !isForgotten {
			staying = append(staying, d)
		}
	}
	if len(staying) < len(a.documents) && a.kept != nil {
		a.kept, a.keptID = nil, r.ledger.kept[a.Location].ID // the copy that lacks them stays
	}
	a.documents = staying
	return nil
}

// wouldUndoErasure also tells the user, if the document stays away because of it.
func (r *run) wouldUndoErasure(ctx context.Context, a *archive, d *store.Document) (bool, error) {
	marks, err := r.ledger.forgotten.ErasedSince(ctx, r.db, a.Name, d.ID)
	if err != nil || len(marks) == 0 {
		return false, err
	}
	holdsErased := slices.Contains(marks, "") || namesMeter([]byte(a.Name+" "+d.Member), marks)
	err = d.Slices(func(slice store.Slice) error {
		holdsErased = holdsErased || namesMeter(slice.JSON, marks)
		return nil
	})
	if err != nil || !holdsErased {
		return false, err
	}
	isStored, err := store.IsDelivered(ctx, r.db, d.ID)
	if !isStored {
		r.refused = append(r.refused, fault.Rejected.Errorf("%s is not restored, as that would undo an erasure", d.Member).
			Hint("to have the rest of it back, land a copy of %s under another name, then run that `flux forget` again", a.Name))
	}
	return true, err
}

// A PDL may be spaced out, or lack its leading zero.
var meterNumber = regexp.MustCompile(`\d(?:\p{Zs}?\d){12,13}`)

func namesMeter(text []byte, marks []string) bool {
	return slices.ContainsFunc(meterNumber.FindAll(text, -1), func(number []byte) bool {
		digits := strings.Join(strings.FieldsFunc(string(number), unicode.IsSpace), "")
		return slices.Contains(marks, store.MeterMark(digits))
	})
}

// TrimKept takes out of the kept archives the members that the last erasure has altered. Their unread ones stay.
func TrimKept(ctx context.Context, db *store.DB, keys []settings.Key) error {
	archives, err := store.KeptWithErasures(ctx, db)
	if err != nil {
		return err
	}
	forgotten, err := store.ReadTombstones(ctx, db)
	if err != nil {
		return err
	}
	for _, a := range archives {
		if err := trim(ctx, db, a, keys, forgotten); err != nil {
			return fault.Failed.Errorf("nothing was forgotten, as the kept archive %s holds some of it, and cannot be rewritten: %w", a.Name, err).
				Hint("set the key that opened it, or withdraw it whole with `flux forget %s`", a.Name)
		}
	}
	return nil
}

func trim(ctx context.Context, db *store.DB, a store.Archive, keys []settings.Key, forgotten store.Tombstones) error {
	whole, trimmed := spool.New(fetchedInMemory), spool.New(fetchedInMemory)
	defer whole.Close()
	defer trimmed.Close()
	if err := store.WriteKept(ctx, db, a.KeptID, whole); err != nil {
		return err
	}
	members, err := openZip(whole.Reader(), keys)
	if err != nil {
		return err
	}
	out := zip.NewWriter(trimmed)
	for _, member := range members.File {
		if forgotten.Has(a.Name, idOf(member)) {
			continue
		}
		if err := out.Copy(member); err != nil { // as it is, even if damaged
			return err
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	return store.ReplaceKept(ctx, db, inPieces(a.KeptID, trimmed))
}

func openZip(file *io.SectionReader, keys []settings.Key) (*zip.Reader, error) {
	members, err := zip.NewReader(file, file.Size())
	if errors.Is(err, zip.ErrFormat) {
		if file, _, err = keyring.Open(keys, file); err != nil {
			return nil, err
		}
		members, err = zip.NewReader(file, file.Size())
	}
	if errors.Is(err, zip.ErrInsecurePath) { // nothing is written under its name
		return members, nil
	}
	return members, err
}

// idOf is that of the member's document, or empty if it cannot be read.
func idOf(member *zip.File) string {
	content, err := member.Open()
	if err != nil {
		return ""
	}
	defer func() { _ = content.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, content); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
