// Package output prints rows for people and for programs.
package output

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Format is a way to print rows. It is also the value of a --format flag.
type Format string

// The formats. The zero Format is Aligned.
const (
	Aligned Format = "table"
	CSV     Format = "csv"
	JSON    Format = "json"
	JSONL   Format = "jsonl"
)

// Formats returns the names that Set accepts.
func Formats() []string { return []string{string(Aligned), string(CSV), string(JSON), string(JSONL)} }

// Set parses a flag's value.
func (f *Format) Set(name string) error {
	name = strings.ToLower(name)
	if !slices.Contains(Formats(), name) {
		return fmt.Errorf("choose one of %s", strings.Join(Formats(), ", "))
	}
	*f = Format(name)
	return nil
}

func (f *Format) String() string { return string(*f) }

// Type names the flag's value in the help.
func (f *Format) Type() string { return "FORMAT" }

// Writer prints rows as they come, in bounded memory.
type Writer struct {
	buffer *bufio.Writer
	layout layout
}

// layout writes into the Writer's buffer, which remembers the first error.
type layout interface {
	row(values []any)
	end()
}

// NewWriter returns a Writer for rows that have these columns.
func NewWriter(w io.Writer, columns []Column, format Format) *Writer {
	buffer := bufio.NewWriterSize(w, 64<<10)
	writer := &Writer{buffer: buffer}
	switch format {
	case CSV:
		writer.layout = newCSV(buffer, columns, screenOf(w).width > 0)
	case JSON, JSONL:
		writer.layout = newJSON(buffer, columns, format == JSON)
	default:
		writer.layout = newAligned(buffer, columns, screenOf(w))
	}
	return writer
}

// Write prints a row of values as the DuckDB driver gives them.
func (w *Writer) Write(values []any) error {
	w.layout.row(values)
	_, err := w.buffer.Write(nil)
	return err
}

// Close ends a complete result. After a failure, leave it out: what was
// printed then cannot pass for a whole JSON array.
func (w *Writer) Close() error {
	w.layout.end()
	return w.buffer.Flush()
}

// Rows prints a result, and closes it.
func Rows(w io.Writer, rows *sql.Rows, format Format) (err error) {
	defer func() { err = errors.Join(err, rows.Close()) }()
	columns, err := ColumnsOf(rows)
	if err != nil {
		return err
	}
	writer := NewWriter(w, columns, format)
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := writer.Write(values); err != nil {
			return err
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return writer.Close()
}
