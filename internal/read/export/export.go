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
	Spread bool   `json:"-"` // a result took several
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
	result := Result{File: t.path, Format: t.format}
	send := func(s query.Select, w rowWriter) error {
		return s.Each(ctx, db, func(values []any) error {
			result.Rows++
			return w.Write(values)
		})
	}
	file := aside.File{Path: t.path, Database: db.Path}
	if t.format == "parquet" {
		err := file.Make(func(path string) (err error) {
			result.Rows, err = WriteParquet(ctx, db, results[0], path)
			return err
		})
		return result, err
	}
	err := file.Write(func(out *os.File) error {
		if t.format != "xlsx" {
			var w rowWriter
			if t.format == "csv" {
				w = output.NewWriter(out, results[0].Columns, output.CSV)
			} else {
				w = newFrenchCSV(out, results[0].Columns)
			}
			if err := send(results[0], w); err != nil {
				return err
			}
			return w.Close()
		}
		book := newWorkbook(out, filepath.Dir(out.Name()))
		defer book.release()
		for _, s := range results {
			if err := book.begin(s.Table, s.Columns); err != nil {
				return err
			}
			if err := send(s, book); err != nil {
				return err
			}
		}
		err := book.Close()
		result.Sheets, result.Spread = len(book.ranges), len(book.ranges) > len(results)
		return err
	})
	return result, err
}

// WriteParquet writes a result at an absolute path, and counts its rows.
func WriteParquet(ctx context.Context, db *store.DB, s query.Select, path string) (rows int64, err error) {
	columns := make([]string, len(s.Columns))
	for i, c := range s.Columns {
		columns[i] = store.Ident(c.Name)
		if c.Type == "HUGEINT" || c.Type == "UHUGEINT" { // any sum of integers; DuckDB would write a float
			columns[i] += "::decimal(38, 0) as " + columns[i]
		}
	}
	err = db.QueryRowContext(ctx, fmt.Sprintf("copy (select %s from %s) to %s (format parquet, compression zstd, use_tmp_file false)",
		strings.Join(columns, ", "), s.From, store.Literal(path))).Scan(&rows)
	return rows, query.ExplainRun(ctx, db, err)
}
