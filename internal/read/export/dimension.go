package export

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"regexp"
)

// A sheet opens with its range, which a stream cannot know yet. Some readers trust it,
// so it is put right as the workbook is zipped.

var dimension = regexp.MustCompile(`<dimension ref="[^"]*"`)

type ranged struct {
	*zip.Writer
	ranges []string
}

func (r ranged) Create(name string) (io.Writer, error) {
	w, err := r.Writer.Create(name)
	var number int
	if n, _ := fmt.Sscanf(name, "xl/worksheets/sheet%d.xml", &number); n == 1 && err == nil {
		return &rangedSheet{w, r.ranges[number-1]}, nil
	}
	return w, err
}

type rangedSheet struct {
	io.Writer
	used string // empty once it is written
}

func (s *rangedSheet) Write(text []byte) (int, error) {
	var at []int
	if s.used != "" {
		at = dimension.FindIndex(text)
	}
	if at == nil {
		return s.Writer.Write(text)
	}
	_, err := io.Copy(s.Writer, io.MultiReader(bytes.NewReader(text[:at[0]]), bytes.NewReader([]byte(`<dimension ref="`+s.used+`"`)), bytes.NewReader(text[at[1]:])))
	s.used = ""
	return len(text), err
}
