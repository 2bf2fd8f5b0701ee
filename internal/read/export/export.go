// Package export writes the result of a query to a file.
package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/read/query"
	"flux/internal/store"
)

// Target is a file to write, and its format.
type Target struct {
	path, format string
}

// Result says what was written.
type Result struct {
	File   string `json:"file"`
	Format string `json:"format"` // xlsx, csv, csv-fr or parquet
	Rows   int64  `json:"rows"`
	Sheets int    `json:"sheets,omitempty"`
}

// NewTarget reads the format from the file's extension.
func NewTarget(path string, french bool) (Target, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	switch {
	case format != "xlsx" && format != "csv" && format != "parquet":
		return Target{}, fault.Usage.Errorf("%s: the extension names no format that flux writes", path).
			Hint("end the name with .xlsx, .csv or .parquet; for JSON, use `flux query --json`")
	case french && format != "csv":
		return Target{}, fault.Usage.Errorf("%s: --csv-fr is for a .csv file", path).Hint("leave the flag out, or end the name with .csv")
	case french:
		format = "csv-fr"
	}
	return Target{path, format}, nil
}

// rowWriter takes rows one at a time. Close completes the file.
type rowWriter interface {
	Write(values []any) error
	io.Closer
}

// Write writes every row, or leaves the file as it was. Only a workbook takes more than the first result.
func (t Target) Write(ctx context.Context, db *store.DB, results ...query.Select) (Result, error) {
	s := results[0]
	result := Result{File: t.path, Format: t.format}
	send := func(w rowWriter) error {
		err := s.Each(ctx, db, func(values []any) error {
			result.Rows++
			return w.Write(values)
		})
		if err != nil {
			return err
		}
		return w.Close()
	}
	err := aside.Write(t.path, db.Path, func(file *os.File) (err error) {
		switch t.format {
		case "csv":
			return send(output.NewWriter(file, s.Columns, output.CSV))
		case "csv-fr":
			return send(newFrenchCSV(file, s.Columns))
		case "parquet":
			result.Rows, err = writeParquet(ctx, db, s, file.Name())
			return err
		}
		book, err := newWorkbook(file, s.Table, s.Columns)
		if err != nil {
			return err
		}
		defer book.release()
		err = send(book)
		result.Sheets = book.sheets
		return err
	})
	return result, err
}

func writeParquet(ctx context.Context, db *store.DB, s query.Select, path string) (rows int64, err error) {
	columns := make([]string, len(s.Columns))
	for i, c := range s.Columns {
		columns[i] = store.Ident(c.Name)
		if c.Type == "HUGEINT" || c.Type == "UHUGEINT" { // any sum of integers; DuckDB would write a float
			columns[i] += "::decimal(38, 0) as " + columns[i]
		}
	}
	if path, err = filepath.Abs(path); err != nil {
		return 0, err
	}
	err = db.QueryRowContext(ctx, fmt.Sprintf("copy (select %s from %s) to %s (format parquet, compression zstd, use_tmp_file false)",
		strings.Join(columns, ", "), s.From, store.Literal(path))).Scan(&rows)
	return rows, query.ExplainRun(ctx, db, err)
}
