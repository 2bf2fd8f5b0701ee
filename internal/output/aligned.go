package output

import (
	"bufio"
	"fmt"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
)

const (
	sampleRows  = 2000    // held back to measure the columns
	sampleBytes = 8 << 20 // unless they weigh this much first
	narrowest   = 24      // text is not cut shorter, so that names stay recognisable
	fewRows     = 3       // up to so many, rows too wide for the screen are listed downwards
	gap         = "  "
)

type cell struct{ text, style string }

// grid lays out lines of cells. Only a column marked cut ever loses text.
type grid struct {
	out    *bufio.Writer
	screen screen
	widths []int
	right  []bool
	cut    []bool
}

func newGrid(out *bufio.Writer, s screen, columns int) grid {
	return grid{out: out, screen: s, widths: make([]int, columns), right: make([]bool, columns), cut: make([]bool, columns)}
}

func (g *grid) measure(cells []cell) {
	for i, c := range cells {
		g.widths[i] = max(g.widths[i], runewidth.StringWidth(c.text))
	}
}

func (g *grid) width() int {
	total := -len(gap)
	for _, width := range g.widths {
		total += width + len(gap)
	}
	return total
}

func (g *grid) line(cells []cell) {
	var b strings.Builder
	owed := 0 // spaces, written only if text follows
	for i, width := range g.widths {
		text := cells[i].text
		if g.cut[i] {
			text = runewidth.Truncate(text, width, "…")
		}
		padding := max(0, width-runewidth.StringWidth(text))
		if g.right[i] {
			owed, padding = owed+padding, 0
		}
		if text != "" {
			b.WriteString(strings.Repeat(" ", owed))
			b.WriteString(g.screen.paint(cells[i].style, text))
			owed = 0
		}
		owed += padding + len(gap)
	}
	b.WriteByte('\n')
	_, _ = g.out.WriteString(b.String())
}

// alignedLayout measures the first rows, then prints the rest as they come.
type alignedLayout struct {
	grid
	columns []Column
	header  []cell
	sample  [][]cell
	weight  int
	flowing bool
	brief   bool // instants lose their offset
	rows    int
}

func newAligned(out *bufio.Writer, columns []Column, s screen) *alignedLayout {
	l := &alignedLayout{grid: newGrid(out, s, len(columns)), columns: columns}
	for i, c := range columns {
		l.header = append(l.header, cell{visible(c.Name), bold})
		l.right[i] = c.Kind == Number
	}
	l.measure(l.header)
	return l
}

func (l *alignedLayout) row(values []any) {
	l.rows++
	cells := make([]cell, len(values))
	for i, value := range values {
		if cells[i] = (cell{text: visible(l.columns[i].Text(value))}); value == nil {
			cells[i] = cell{"NULL", dim}
		}
		l.weight += len(cells[i].text)
	}
	if l.flowing {
		l.line(l.shorten(cells))
		return
	}
	l.measure(cells)
	if l.sample = append(l.sample, cells); len(l.sample) == sampleRows || l.weight > sampleBytes {
		l.start()
	}
}

func (l *alignedLayout) start() {
	if l.brief = l.screen.width > 0 && l.width() > l.screen.width; l.brief {
		clear(l.widths)
		l.measure(l.header)
		for _, cells := range l.sample {
			l.measure(l.shorten(cells))
		}
		l.fit()
	}
	l.line(l.header)
	for _, cells := range l.sample {
		l.line(cells)
	}
	l.sample, l.flowing = nil, true
}

// shorten turns 2026-07-02T00:00:00+02:00 into 2026-07-02 00:00, if room is short.
func (l *alignedLayout) shorten(cells []cell) []cell {
	for i, c := range cells {
		if l.brief && l.columns[i].Kind == Instant && len(c.text) == len(time.RFC3339) {
			cells[i].text = c.text[:10] + " " + strings.TrimSuffix(c.text[11:19], ":00")
		}
	}
	return cells
}

// fit shortens the longest texts, then leaves out the last columns. Numbers
// and dates are never cut.
func (l *alignedLayout) fit() {
	for i := range l.widths {
		if kind := l.columns[i].Kind; l.widths[i] > l.screen.width && kind != Number {
			l.widths[i], l.cut[i] = l.screen.width, true
		}
	}
	for l.width() > l.screen.width {
		widest := -1
		for i, width := range l.widths {
			kind := l.columns[i].Kind
			if width > narrowest && (kind == Text || kind == Document || kind == Nested) && (widest < 0 || width > l.widths[widest]) {
				widest = i
			}
		}
		switch {
		case widest >= 0:
			l.widths[widest]--
			l.cut[widest] = true
		case len(l.widths) > 1:
			l.widths = l.widths[:len(l.widths)-1]
		default:
			return
		}
	}
}

func (l *alignedLayout) end() {
	switch {
	case l.flowing:
	case l.screen.width > 0 && l.width() > l.screen.width && l.rows > 0 && l.rows <= fewRows:
		l.listDownwards()
	default:
		l.start()
	}
	if l.screen.width == 0 {
		return
	}
	footer := Count(l.rows, "row")
	if hidden := len(l.columns) - len(l.widths); hidden > 0 {
		footer += fmt.Sprintf("; no room for %s (pipe to `less -S`)", Count(hidden, "more column"))
	}
	_, _ = l.out.WriteString(l.screen.paint(dim, footer) + "\n")
}

func (l *alignedLayout) listDownwards() {
	list := newGrid(l.out, l.screen, 2)
	for _, name := range l.header {
		list.measure([]cell{name})
	}
	list.widths[1], list.cut[1] = max(narrowest, l.screen.width-list.width()), true
	for _, cells := range l.sample {
		for i, name := range l.header {
			list.line([]cell{name, cells[i]})
		}
		_ = l.out.WriteByte('\n')
	}
}
