package export

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"flux/internal/fault"
	"flux/internal/output"
)

const (
	measuredRows = 500 // held back to choose the columns' widths
	excelDigits  = 15
)

var (
	decimalScale = regexp.MustCompile(`^DECIMAL\(\d+,(\d+)\)$`)
	notInTitles  = regexp.MustCompile(`[^A-Za-z0-9_]`)
)

// workbook streams rows into as many sheets as they need.
type workbook struct {
	out       io.Writer
	file      *excelize.File
	sheetRows int      // the most that a sheet holds, header included
	ranges    []string // of the sheets that are finished
	sheetsOf
}

// sheetsOf is the result being written.
type sheetsOf struct {
	sheetLayout
	title string

	headerStyle int
	styles      []int
	widths      []int

	held   [][]any
	stream *excelize.StreamWriter
	sheets int
	line   int // the last one written on the current sheet
	rows   int64
}

// newWorkbook takes the folder in which large sheets wait.
func newWorkbook(out io.Writer, temporary string) *workbook {
	return &workbook{out: out, file: excelize.NewFile(excelize.Options{TmpDir: temporary}), sheetRows: excelize.TotalRows}
}

// begin starts the sheets of a result.
func (b *workbook) begin(table string, columns []output.Column) error {
	if err := b.end(); err != nil {
		return err
	}
	b.sheetsOf = sheetsOf{sheetLayout: newSheetLayout(columns)}
	b.title = fmt.Sprintf("%.26s", notInTitles.ReplaceAllString(cmp.Or(table, "export"), "_")) // 31 at most, with its number
	if len(b.columns) > excelize.MaxColumns {
		return tooLarge("the result has %d columns, and a sheet holds %d", len(b.columns), excelize.MaxColumns)
	}
	var err error
	b.headerStyle, err = b.file.NewStyle(&excelize.Style{
		Font: &excelize.Font{Bold: true},
		Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E4EAF1"}},
	})
	for _, c := range b.columns {
		format := numberFormat(c)
		style, styleErr := b.file.NewStyle(&excelize.Style{CustomNumFmt: &format})
		err = errors.Join(err, styleErr)
		b.styles = append(b.styles, style)
		b.widths = append(b.widths, utf8.RuneCountInString(c.Name)+2) // and the filter's button
	}
	return err
}

func tooLarge(format string, args ...any) error {
	return fault.Failed.Errorf(format, args...).Hint("nothing was written: export to .csv or .parquet, or select less")
}

func numberFormat(c output.Column) string {
	if match := decimalScale.FindStringSubmatch(c.Type); match != nil {
		scale, _ := strconv.Atoi(match[1]) // digits
		return strings.TrimSuffix("0."+strings.Repeat("0", min(scale, excelDigits)), ".")
	}
	switch {
	case c.Kind == output.Date:
		return "dd/mm/yyyy"
	case c.Kind == output.Timestamp || c.Kind == output.Instant:
		return "dd/mm/yyyy hh:mm:ss"
	case c.Kind == output.Boolean || c.Type == "DOUBLE" || c.Type == "FLOAT":
		return "General"
	case c.Kind == output.Number:
		return "0"
	default:
		return "@"
	}
}

func (b *workbook) Write(values []any) error {
	b.rows++
	row := b.row(values)
	for i, value := range row {
		if value == nil {
			continue
		}
		c := b.columns[i]
		if b.stream == nil {
			b.widths[i] = max(b.widths[i], utf8.RuneCountInString(frenchCell(c, value)))
		}
		value = excelValue(c, value)
		if text, ok := value.(string); ok && len(text) > excelize.TotalCellChars {
			if n := len(utf16.Encode([]rune(text))); n > excelize.TotalCellChars {
				return tooLarge("row %d, column %s: the text has %d characters, and a cell holds %d", b.rows, c.Name, n, excelize.TotalCellChars)
			}
		}
		row[i] = excelize.Cell{StyleID: b.styles[i], Value: value}
	}
	if b.held = append(b.held, row); b.stream == nil && len(b.held) < measuredRows {
		return nil
	}
	return b.writeHeld()
}

// excelValue returns text for whatever Excel would alter. Text is never a formula.
func excelValue(c output.Column, value any) any {
	switch v := value.(type) {
	case bool:
		return v
	case time.Time:
		if onCalendar(v) {
			return serialDay(v)
		}
	}
	text := c.Text(value)
	if c.Kind != output.Number || !output.Finite(value) {
		return text
	}
	exact := c.Type != "DOUBLE" && c.Type != "FLOAT"
	if exact && len(strings.Trim(strings.Replace(text, ".", "", 1), "-0")) > excelDigits {
		return text
	}
	number, _ := strconv.ParseFloat(text, 64) // a finite number
	return number
}

// serialDay counts days from Excel's epoch to a wall-clock time. A fraction is
// rounded up, since LibreOffice shows 02:29:59 for a hair under 02:30.
func serialDay(t time.Time) float64 {
	const daysTo1970, day, hair = 25569, 86400e3, 1e-10
	_, offset := t.Zone()
	days := daysTo1970 + float64(t.UnixMilli()+int64(offset)*1000)/day
	if days != math.Trunc(days) {
		days += hair
	}
	return days
}

func (b *workbook) writeHeld() error {
	for _, row := range b.held {
		if b.stream == nil || b.line == b.sheetRows {
			if err := b.nextSheet(); err != nil {
				return err
			}
		}
		if err := b.writeLine(row); err != nil {
			return err
		}
	}
	b.held = b.held[:0]
	return nil
}

func (b *workbook) writeLine(cells []any) error {
	b.line++
	return b.stream.SetRow("A"+strconv.Itoa(b.line), cells)
}

func (b *workbook) nextSheet() (err error) {
	name := b.title
	if b.sheets++; b.sheets > 1 {
		name, err = fmt.Sprintf("%s_%d", b.title, b.sheets), b.endSheet()
	}
	if len(b.ranges) == 0 && err == nil {
		err = b.file.SetSheetName(b.file.GetSheetName(0), name)
	} else if err == nil {
		_, err = b.file.NewSheet(name)
	}
	if err != nil {
		return err
	}
	if b.stream, err = b.file.NewStreamWriter(name); err != nil {
		return err
	}
	err = b.stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	header := make([]any, len(b.columns))
	for i, c := range b.columns {
		header[i] = excelize.Cell{StyleID: b.headerStyle, Value: c.Name}
		err = errors.Join(err, b.stream.SetColWidth(i+1, i+1, float64(min(b.widths[i], 50)+2)))
	}
	b.line = 0
	return errors.Join(err, b.writeLine(header))
}

func (b *workbook) endSheet() error {
	corner, err := excelize.CoordinatesToCellName(len(b.columns), b.line)
	if err != nil {
		return err
	}
	b.ranges = append(b.ranges, "A1:"+corner)
	return errors.Join(b.file.AutoFilter(b.stream.Sheet, "A1:"+corner, nil), b.stream.Flush())
}

func (b *workbook) end() error {
	if b.title == "" {
		return nil
	}
	err := b.writeHeld()
	if err == nil && b.stream == nil {
		err = b.nextSheet()
	}
	if err == nil {
		err = b.endSheet()
	}
	return err
}

func (b *workbook) Close() error {
	if err := b.end(); err != nil {
		return err
	}
	return b.file.SetZipWriter(func(w io.Writer) excelize.ZipWriter { return ranged{zip.NewWriter(w), b.ranges} }).Write(b.out)
}

// release removes the temporary files in which large sheets wait.
func (b *workbook) release() { _ = b.file.Close() }
