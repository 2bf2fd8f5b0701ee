package lander

import (
	"io"
	"time"

	"flux/internal/store"
	"flux/lander/internal/convert"
	"flux/lander/internal/spool"
)

// held keeps an archive's converted documents until it is known to be whole:
// in memory up to an allowance, then together in one temporary file.
type held struct {
	allowance int64
	overflow  *spool.Buffer
}

func newHeld(allowance int64) *held { return &held{allowance: allowance, overflow: spool.New(0)} }

// keep gives d the slices of a result, which it closes.
func (h *held) keep(d *store.Document, result *convert.Result) error {
	type placed struct {
		convert.Slice // without its JSON, if that is in the file
		offset, size  int64
	}
	var index []placed
	published := d.PublishedAt
	if d.Overwritten { // a user's file may well hold dates to come
		published = time.Time{}
	}
	err := result.Slices(func(slice convert.Slice) (err error) {
		entry := placed{slice, h.overflow.Size(), int64(len(slice.JSON))}
		if entry.size <= h.allowance {
			h.allowance -= entry.size
		} else {
			entry.JSON = nil
			_, err = h.overflow.Write(slice.JSON)
		}
		d.Bytes += entry.size
		result.Layout.NoteDates(slice.JSON, published)
		index = append(index, entry)
		return err
	})
	d.Layout = result.Layout.String()
	d.Slices = func(yield func(store.Slice) error) error {
		for _, entry := range index {
			if entry.JSON == nil {
				entry.JSON = make([]byte, entry.size)
				if _, err := io.ReadFull(io.NewSectionReader(h.overflow.Reader(), entry.offset, entry.size), entry.JSON); err != nil {
					return err
				}
			}
			if err := yield(store.Slice(entry.Slice)); err != nil {
				return err
			}
		}
		return nil
	}
	result.Close()
	return err
}

// Close discards the temporary file.
func (h *held) Close() { h.overflow.Close() }
