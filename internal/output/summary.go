package output

import (
	"bufio"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"
)

// Table prints a summary in aligned columns, never cutting a value. The header
// may be nil. Numbers go to the right, a time.Time is shown as Paris time to
// the minute, pointers are followed, and nil or a zero time is a dash.
func Table(w io.Writer, header []string, rows [][]any) error {
	columns := len(header)
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	g := newGrid(bufio.NewWriter(w), screenOf(w), columns)
	var lines [][]cell
	if header != nil {
		cells := make([]cell, columns)
		for i, name := range header {
			cells[i] = cell{visible(name), bold}
		}
		lines = append(lines, cells)
	}
	for _, row := range rows {
		cells := make([]cell, columns)
		for i, value := range row {
			var number bool
			cells[i], number = summaryCell(value)
			g.right[i] = g.right[i] || number
		}
		lines = append(lines, cells)
	}
	for _, cells := range lines {
		g.measure(cells)
	}
	for _, cells := range lines {
		g.wrappedLine(cells)
	}
	return g.out.Flush()
}

// wrappedLine continues the last cell on further lines if the screen is too
// narrow for it, but has room enough for a few words.
func (g *grid) wrappedLine(cells []cell) {
	last := len(cells) - 1
	if last < 0 || g.width() <= g.screen.width {
		g.line(cells)
		return
	}
	room := g.screen.width - (g.width() - g.widths[last])
	for room >= narrowest && runewidth.StringWidth(cells[last].text) > room {
		text := cells[last].text
		space := strings.LastIndex(runewidth.Truncate(text, room+1, ""), " ")
		if space <= 0 {
			break
		}
		cells[last].text = text[:space]
		g.line(cells)
		cells = make([]cell, last+1)
		cells[last].text = text[space+1:]
	}
	g.line(cells)
}

func summaryCell(value any) (c cell, number bool) {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() {
		return cell{"-", dim}, false
	}
	switch value := v.Interface().(type) {
	case time.Time:
		if value.IsZero() {
			return cell{"-", dim}, false
		}
		return cell{text: value.In(Paris()).Format("2006-01-02 15:04")}, false
	case []string:
		return cell{text: visible(strings.Join(value, ", "))}, false
	default:
		return cell{text: visible(Column{}.Text(value))}, v.CanInt() || v.CanUint() || v.CanFloat()
	}
}

// Count writes "1 row" or "1,200 rows".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}
