package export

import (
	"bufio"
	"io"
	"strings"
	"time"

	"flux/internal/output"
)

// frenchCSV is what a French Excel opens on a double click.
type frenchCSV struct {
	sheetLayout
	out *bufio.Writer
}

func newFrenchCSV(w io.Writer, columns []output.Column) *frenchCSV {
	f := &frenchCSV{newSheetLayout(columns), bufio.NewWriterSize(w, 64<<10)}
	names := make([]string, len(f.columns))
	for i, c := range f.columns {
		names[i] = frenchText(c.Name)
	}
	_, _ = f.out.WriteString("\ufeff" + strings.Join(names, ";") + "\r\n") // the buffer keeps an error for later
	return f
}

func (f *frenchCSV) Write(values []any) error {
	cells := make([]string, len(f.columns))
	for i, value := range f.row(values) {
		cells[i] = frenchCell(f.columns[i], value)
	}
	line := strings.Join(cells, ";")
	if line == "" {
		line = `""` // an empty line would be no row
	}
	_, err := f.out.WriteString(line + "\r\n")
	return err
}

func (f *frenchCSV) Close() error { return f.out.Flush() }

func frenchCell(c output.Column, value any) string {
	t, dated := value.(time.Time)
	switch {
	case value == nil:
		return ""
	case c.Kind == output.Number && output.Finite(value):
		return strings.Replace(c.Text(value), ".", ",", 1)
	case c.Kind == output.Boolean && value == true:
		return "VRAI"
	case c.Kind == output.Boolean:
		return "FAUX"
	case dated && onCalendar(t) && c.Kind == output.Date:
		return t.Format("02/01/2006")
	case dated && onCalendar(t):
		return t.Format("02/01/2006 15:04:05")
	default:
		return frenchText(c.Text(value))
	}
}

// frenchText puts an apostrophe before what a spreadsheet would run as a formula.
func frenchText(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r\n") {
		text = "'" + text
	}
	if strings.ContainsAny(text, ";,\"\t\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
