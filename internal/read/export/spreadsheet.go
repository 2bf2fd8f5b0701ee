package export

import (
	"slices"
	"time"

	"flux/internal/output"
)

// sheetLayout fits a result to spreadsheets, which have no time zones. An
// instant becomes Paris time, and gains a last column with its offset in hours:
// 02:30 comes twice on the day when the clocks go back.
type sheetLayout struct {
	columns  []output.Column
	instants []int
}

func newSheetLayout(columns []output.Column) sheetLayout {
	l := sheetLayout{columns: slices.Clone(columns)}
	for i, c := range columns {
		if c.Kind == output.Instant {
			l.instants = append(l.instants, i)
			l.columns = append(l.columns, output.Column{Name: c.Name + "_utc_offset_h", Type: "DOUBLE", Kind: output.Number})
		}
	}
	return l
}

// row returns a new slice, with a value for each of the layout's columns.
func (l sheetLayout) row(values []any) []any {
	row := append(make([]any, 0, len(l.columns)), values...)
	for _, i := range l.instants {
		var hours any
		if t, ok := values[i].(time.Time); ok && onCalendar(t) {
			t = t.In(output.Paris())
			_, seconds := t.Zone()
			row[i], hours = t, float64(seconds)/3600
		}
		row = append(row, hours)
	}
	return row
}

// onCalendar reports whether spreadsheets agree on a date. They know nothing
// before 1900, and Excel takes that year for a leap year.
func onCalendar(t time.Time) bool { return t.Year() > 1900 && t.Year() <= 9999 }
