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
	kept      []*convert.Result
	overflow  *spool.Buffer
}

func newShelf(allowance int64) *shelf { return &shelf{allowance: allowance, overflow: spool.New(0)} }

// keep takes over a result, and returns the way to read its slices.
func (s *shelf) keep(result *convert.Result) (func(yield func(convert.Slice) error) error, error) {
	if result.Bytes <= s.allowance || result.Bytes > spooledByConvert {
		if result.Bytes <= s.allowance {
			s.allowance -= result.Bytes
		}
		s.kept = append(s.kept, result)
		return result.Slices, nil
	}

	type shelved struct {
		convert.Slice
		offset, size int64
	}
	var index []shelved
	err := result.Slices(func(slice convert.Slice) error {
		entry := shelved{slice, s.overflow.Size(), int64(len(slice.JSON))}
		entry.JSON = nil
		index = append(index, entry)
		_, err := s.overflow.Write(slice.JSON)
		return err
	})
	return func(yield func(convert.Slice) error) error {
		for _, entry := range index {
			entry.JSON = make([]byte, entry.size)
			if _, err := io.ReadFull(io.NewSectionReader(s.overflow.Reader(), entry.offset, entry.size), entry.JSON); err != nil {
				return err
			}
			if err := yield(entry.Slice); err != nil {
				return err
			}
		}
		return nil
	}, errors.Join(err, result.Close())
}

// Close discards everything.
func (s *shelf) Close() {
	for _, result := range s.kept {
		_ = result.Close() // it only removes a temporary file
	}
	s.overflow.Close()
}
