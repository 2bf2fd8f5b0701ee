package workbook

import (
	"bufio"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"flux/lander/internal/spool"
)

const (
	textsInMemory = 32 << 20
	boundBytes    = 8
)

// sharedTexts are the texts that cells refer to by number. They go to disk if they are many.
type sharedTexts struct {
	bytes  *spool.Buffer // all of them, end to end
	bounds *spool.Buffer // where each begins, then where the last ends
	count  int64
}

func newSharedTexts() *sharedTexts {
	return &sharedTexts{bytes: spool.New(textsInMemory), bounds: spool.New(textsInMemory)}
}

func (s *sharedTexts) load(r *xmlReader) error {
	bytes, bounds := bufio.NewWriter(s.bytes), bufio.NewWriter(s.bounds)
	var end uint64
	writeBound := func() error { return binary.Write(bounds, binary.LittleEndian, end) }
	if err := writeBound(); err != nil {
		return err
	}
	err := r.each("si", func(xml.StartElement) error {
		text, err := r.richText()
		if err != nil {
			return err
		}
		if _, err := bytes.WriteString(text); err != nil {
			return err
		}
		s.count++
		end += uint64(len(text))
		return writeBound()
	})
	if err != nil {
		return err
	}
	return errors.Join(bytes.Flush(), bounds.Flush())
}

func (s *sharedTexts) get(number string) (string, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(number), 10, 64)
	if err != nil || n < 0 || n >= s.count {
		return "", errors.New("a cell's text is not in the file")
	}
	var bounds [2 * boundBytes]byte
	if _, err := s.bounds.Reader().ReadAt(bounds[:], n*boundBytes); err != nil {
		return "", err
	}
	start, end := binary.LittleEndian.Uint64(bounds[:]), binary.LittleEndian.Uint64(bounds[boundBytes:])
	text := make([]byte, end-start)
	_, err = io.ReadFull(io.NewSectionReader(s.bytes.Reader(), int64(start), int64(len(text))), text)
	return string(text), err
}

func (s *sharedTexts) close() {
	s.bytes.Close()
	s.bounds.Close()
}
