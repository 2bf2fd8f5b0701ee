package lander

import (
	"errors"
	"io"

	"flux/lander/internal/convert"
	"flux/lander/internal/spool"
)

// shelf holds an archive's converted documents until it is known to be whole:
// in memory up to an allowance, then together in one temporary file.
type shelf struct {
	allowance int64
	overflow  *spool.Buffer
}

func newShelf(allowance int64) *shelf { return &shelf{allowance: allowance, overflow: spool.New(0)} }

// keep gives d the slices of a result, which it closes.
func (s *shelf) keep(d *document, result *convert.Result) error {
	type shelved struct {
		convert.Slice // without its JSON, if that is in the file
		offset, size  int64
	}
	var index []shelved
	err := result.Slices(func(slice convert.Slice) (err error) {
		entry := shelved{slice, s.overflow.Size(), int64(len(slice.JSON))}
		if entry.size <= s.allowance {
			s.allowance -= entry.size
		} else {
			entry.JSON = nil
			_, err = s.overflow.Write(slice.JSON)
		}
		d.bytes += entry.size
		index = append(index, entry)
		return err
	})
	d.slices = func(yield func(convert.Slice) error) error {
		for _, entry := range index {
			if entry.JSON == nil {
				entry.JSON = make([]byte, entry.size)
				if _, err := io.ReadFull(io.NewSectionReader(s.overflow.Reader(), entry.offset, entry.size), entry.JSON); err != nil {
					return err
				}
			}
			if err := yield(entry.Slice); err != nil {
				return err
			}
		}
		return nil
	}
	return errors.Join(err, result.Close())
}

// Close discards the temporary file.
func (s *shelf) Close() { s.overflow.Close() }
