package convert

import (
	"bytes"
	"slices"

	"flux/internal/fault"
	"flux/lander/internal/spool"
)

// maxWholeBytes bounds what cannot be sliced: one entry, the rest of the
// document around the entries, or a document that has to land whole.
const maxWholeBytes = 128 << 20

// body collects a document's JSON as opening + entries + closing, where the
// entries are the comma-separated occurrences of the repeating element. They
// go to a temporary file once they are many.
type body struct {
	opening, closing []byte
	reopening        []byte // replaces opening after the first slice, if set
	entries          []byte // those not spooled yet
	count            int64
	mustCut          bool // some entry is in pieces
	inPieces         bool // the last entry was
	uncut            bool // something rules slicing out

	sliceBytes int
	cuts       []cut
	spool      *spool.Buffer
	whole      []byte // the finished document, if it is not sliced
}

// cut is where a slice other than the first begins, after a comma.
type cut struct {
	offset, position int64
}

// begin makes room for one more entry, which the caller appends to entries.
func (b *body) begin() error {
	if b.count++; b.count == 1 {
		return nil
	}
	b.entries = append(b.entries, ',')
	var from int64
	if len(b.cuts) > 0 {
		from = b.cuts[len(b.cuts)-1].offset
	}
	if b.size()-from < int64(b.sliceBytes) && !b.inPieces {
		return nil
	}
	b.inPieces = false
	b.cuts = append(b.cuts, cut{b.size(), b.count})
	if b.size() <= 2*int64(b.sliceBytes) {
		return nil
	}
	return b.flush()
}

// piece adds a part of the current entry. Each but the first begins a slice, as does the next entry.
func (b *body) piece(text []byte, first bool) error {
	if !first {
		b.entries = append(b.entries, ',')
		b.cuts = append(b.cuts, cut{b.size(), b.count})
	}
	b.entries, b.inPieces, b.mustCut = append(b.entries, text...), true, true
	return b.flush()
}

func (b *body) size() int64 { return b.spool.Size() + int64(len(b.entries)) }

func (b *body) flush() error {
	if _, err := b.spool.Write(b.entries); err != nil {
		return spoolFailed(err)
	}
	b.entries = b.entries[:0]
	return nil
}

// finish leaves the body independent of the entries buffer.
func (b *body) finish(whole bool) error {
	around := int64(len(b.opening) + len(b.closing))
	// Every slice repeats what is around the entries, so that must be small.
	whole = whole || b.uncut || around > max(int64(b.sliceBytes), defaultSliceBytes)
	switch {
	case b.mustCut && whole:
		return tooLarge()
	case b.mustCut, !whole && len(b.cuts) > 0 && b.size() > 2*int64(b.sliceBytes):
		return b.flush()
	case around+b.size() > maxWholeBytes:
		return tooLarge()
	case b.spool.Size() == 0:
		b.whole = bytes.Join([][]byte{b.opening, b.entries, b.closing}, nil)
		return nil
	}
	err := b.flush()
	if err == nil {
		b.whole, err = b.read(b.opening, 0, b.spool.Size())
	}
	return err
}

func (b *body) slices(yield func(Slice) error) error {
	if b.whole != nil {
		return yield(Slice{Number: 1, FirstPosition: 1, JSON: b.whole})
	}
	opening, from := b.opening, cut{0, 1}
	for i, next := range append(slices.Clip(b.cuts), cut{offset: b.spool.Size() + 1}) {
		text, err := b.read(opening, from.offset, next.offset-1)
		if err != nil {
			return err
		}
		if err := yield(Slice{Number: i + 1, FirstPosition: from.position, JSON: text}); err != nil {
			return err
		}
		if from = next; b.reopening != nil {
			opening = b.reopening
		}
	}
	return nil
}

// read returns a document that holds a span of the spooled entries.
func (b *body) read(opening []byte, from, to int64) ([]byte, error) {
	end := len(opening) + int(to-from)
	text := make([]byte, end, end+len(b.closing))
	if _, err := b.spool.Reader().ReadAt(text[copy(text, opening):], from); err != nil {
		return nil, spoolFailed(err)
	}
	return append(text, b.closing...), nil
}

func spoolFailed(err error) error {
	return fault.Failed.Errorf("a large document needs a temporary file: %w", err).Hint("point TMPDIR at a folder that has room")
}

func tooLarge() error {
	return rejected("more than %d MB of it cannot be cut into slices", maxWholeBytes>>20).
		Hint("split the file; for a dataset of your own, name its repeating element in flux.yaml")
}
