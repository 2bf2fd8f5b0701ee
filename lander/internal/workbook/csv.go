package workbook

import (
	"bufio"
	"cmp"
	"io"
	"strings"
)

// Part is a sheet, less its first rows.
type Part struct {
	Sheet string
	Skip  int
}

// CSV returns sheets end to end, with semicolons and every cell in quotes. Close it.
// A sheet's document is known by the hash of this text.
func (b *Book) CSV(parts ...Part) io.ReadCloser {
	r, w := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = w.CloseWithError(b.writeCSV(bufio.NewWriter(w), parts))
	}()
	return stream{r, done}
}

func (b *Book) writeCSV(out *bufio.Writer, parts []Part) error {
	for _, part := range parts {
		var writeErr error
		err := b.Rows(part.Sheet, func(cells []string) bool {
			if part.Skip--; part.Skip >= 0 {
				return true
			}
			for i, cell := range cells {
				cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			_, writeErr = out.WriteString(strings.Join(cells, ";") + "\n")
			return writeErr == nil
		})
		if err := cmp.Or(err, writeErr); err != nil {
			return err
		}
	}
	return out.Flush()
}

type stream struct {
	*io.PipeReader
	done chan struct{}
}

func (s stream) Close() error {
	err := s.PipeReader.Close()
	<-s.done
	return err
}
