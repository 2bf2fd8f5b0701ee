// Package workbook turns the sheets of an XLSX file into the rows that a CSV gives.
package workbook

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"flux/internal/fault"
	"flux/internal/scratch"
)

// Book is an open workbook.
type Book struct {
	file      *excelize.File
	temporary *scratch.Dir
	room      int64 // bytes of text that its sheets may still give
}

// Open reads a workbook, whose members add up to so many bytes.
func Open(file io.Reader, unzipped int64) (*Book, error) {
	temporary, err := scratch.New("")
	if err != nil {
		return nil, err
	}
	// A few shared texts, or cells far apart, could otherwise stand for gigabytes.
	b := &Book{temporary: temporary, room: 100*unzipped + 4<<20}
	if err := b.open(file); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *Book) open(file io.Reader) (err error) {
	defer survive(&err)
	if b.file, err = excelize.OpenReader(file, excelize.Options{TmpDir: b.temporary.Path}); err == nil {
		err = b.showDatesAsISO()
	}
	if err != nil {
		return damaged(err)
	}
	return nil
}

// Close removes the temporary files of large sheets.
func (b *Book) Close() {
	if b.file != nil {
		_ = b.file.Close()
	}
	_ = b.temporary.Remove()
}

func damaged(err error) error {
	return fault.Rejected.Errorf("the workbook cannot be read%s", fault.Private(": "+err.Error())).Hint("download it again, or open it and save it as .xlsx")
}

var (
	notAField   = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.|(?i)general|standard`)
	isoDate     = regexp.MustCompile(`^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$`)
	clockTime   = regexp.MustCompile(`^\d+:\d\d(:\d\d)?( [AP]M)?$`)
	withZeros   = regexp.MustCompile(`^0\d+$`)
	inexactReal = regexp.MustCompile(`^-?(\d+\.\d{12,}|[\d.]+E[-+]?\d+)$`)
)

// showDatesAsISO changes the formats of dates, which may leave out the year or put the month first.
func (b *Book) showDatesAsISO() error {
	if b.file.Styles == nil || b.file.Styles.CellXfs == nil {
		return nil
	}
	iso, err := b.file.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")})
	if err != nil {
		return err
	}
	formats := b.file.Styles.CellXfs.Xf
	for i := range formats {
		style, err := b.file.GetStyle(i)
		if err != nil {
			return err
		}
		id, custom := style.NumFmt, notAField.ReplaceAllString(*cmp.Or(style.CustomNumFmt, new("")), "")
		if id >= 14 && id <= 17 || id == 22 || strings.ContainsAny(custom, "dyDY") {
			formats[i].NumFmtID = formats[iso].NumFmtID
		}
	}
	return nil
}

// Sheets returns the names of those that are not hidden.
func (b *Book) Sheets() []string {
	return slices.DeleteFunc(b.file.GetSheetList(), func(sheet string) bool {
		visible, _ := b.file.GetSheetVisible(sheet)
		return !visible
	})
}

// Rows yields a sheet's rows until yield returns false.
func (b *Book) Rows(sheet string, yield func(cells []string) bool) (err error) {
	defer survive(&err)
	stored, storedErr := b.file.Rows(sheet)
	shown, shownErr := b.file.Rows(sheet)
	if err := cmp.Or(storedErr, shownErr); err != nil {
		return damaged(err)
	}
	defer func() { _, _ = stored.Close(), shown.Close() }()
	for stored.Next() && shown.Next() {
		cells, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		formatted, shownErr := shown.Columns()
		if err := cmp.Or(storedErr, shownErr); err != nil {
			return damaged(err)
		}
		for i := range min(len(cells), len(formatted)) {
			cells[i] = cellText(cells[i], formatted[i])
			b.room -= int64(len(cells[i]))
		}
		if b.room -= int64(len(cells)); b.room < 0 {
			return fault.Rejected.Errorf("over the limit: its cells are a hundred times its size").Hint("save the sheet as CSV")
		}
		if !yield(cells) {
			return nil
		}
	}
	if err := stored.Error(); err != nil {
		return damaged(err)
	}
	return nil
}

// cellText returns a number as it is stored, not as its format rounds it.
func cellText(stored, shown string) string {
	switch {
	case isoDate.MatchString(shown) && shown != stored:
		return strings.TrimSuffix(shown, " 00:00:00")
	case shown == "TRUE" || shown == "FALSE", clockTime.MatchString(shown), withZeros.MatchString(shown) && strings.TrimLeft(shown, "0") == stored:
		return shown
	case inexactReal.MatchString(stored) && shown != stored:
		number, _ := strconv.ParseFloat(stored, 64) // as the pattern has it
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return stored
}

// Part is a sheet, less its first rows.
type Part struct {
	Sheet string
	Skip  int
}

// CSV returns sheets end to end, with semicolons and every cell in quotes. Close it.
func (b *Book) CSV(parts ...Part) io.ReadCloser {
	r, w := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		out := bufio.NewWriter(w)
		var err, writeErr error
		for _, part := range parts {
			err = cmp.Or(err, b.Rows(part.Sheet, func(cells []string) bool {
				if part.Skip--; part.Skip < 0 {
					for i, cell := range cells {
						cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
					}
					_, writeErr = out.WriteString(strings.Join(cells, ";") + "\n")
				}
				return writeErr == nil
			}))
		}
		_ = w.CloseWithError(errors.Join(err, out.Flush()))
	}()
	return stream{r, done}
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

// survive turns a panic of the library, which an odd file can cause, into that file's reject.
func survive(err *error) {
	if recover() != nil {
		*err = damaged(errors.New("its structure cannot be read"))
	}
}
