package output

import (
	"bufio"
	"encoding/csv"
)

// csvLayout follows RFC 4180, with bare line feeds. NULL is an empty cell.
type csvLayout struct {
	out      *bufio.Writer
	csv      *csv.Writer
	columns  []Column
	terminal bool
	cells    []string
}

func newCSV(out *bufio.Writer, columns []Column, terminal bool) *csvLayout {
	l := &csvLayout{out: out, csv: csv.NewWriter(out), columns: columns, terminal: terminal, cells: make([]string, len(columns))}
	l.write(func(i int) string { return columns[i].Name })
	return l
}

func (l *csvLayout) row(values []any) {
	l.write(func(i int) string { return l.columns[i].Text(values[i]) })
}

func (l *csvLayout) write(cell func(int) string) {
	for i := range l.cells {
		if l.cells[i] = cell(i); l.terminal {
			l.cells[i] = visible(l.cells[i])
		}
	}
	if len(l.cells) == 1 && l.cells[0] == "" { // readers skip an empty line, and would lose the row
		l.csv.Flush()
		_, _ = l.out.WriteString("\"\"\n")
		return
	}
	_ = l.csv.Write(l.cells)
}

func (l *csvLayout) end() { l.csv.Flush() }
