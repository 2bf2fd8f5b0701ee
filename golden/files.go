package golden

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/store"
	"flux/internal/textfile"
)

func expectedPath(folder, table, extension string) string {
	return filepath.Join(folder, "expected", table+extension)
}

// expectation is what a case compares.
type expectation struct {
	tables   []string
	failures []failure
}

func (e expectation) isEmpty() bool { return len(e.tables) == 0 && len(e.failures) == 0 }

func (e expectation) names(table string) bool {
	return slices.Contains(e.tables, table) || slices.ContainsFunc(e.failures, func(f failure) bool { return f.table == table })
}

// readExpectation refuses a file that would compare nothing, since its author believes that it does.
func readExpectation(folder string) (e expectation, err error) {
	entries, err := os.ReadDir(filepath.Join(folder, "expected"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return e, err
	}
	for _, entry := range entries {
		name, extension := entry.Name(), filepath.Ext(entry.Name())
		table := strings.TrimSuffix(name, extension)
		_, noRows := os.Stat(expectedPath(folder, table, ".json"))
		switch {
		case extension == ".json":
			e.tables = append(e.tables, table)
		case strings.HasPrefix(name, ".") || extension == ".md":
		case extension == ".fails":
			failures, err := readFailures(folder, table)
			if err != nil {
				return e, err
			}
			e.failures = append(e.failures, failures...)
		case noRows != nil:
			return e, fault.Usage.Errorf("%s: it has no %s.json beside it", expectedPath(folder, name, ""), table).
				Hint("expected rows go in <table>.json, and checks that must fail in <table>.fails")
		}
	}
	return e, nil
}

func readRows(path string) ([]row, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var rows []row
	if err := json.Unmarshal(data, &rows); err != nil || rows == nil {
		line, cause := 1, "not an array of row objects"
		if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
			line, cause = 1+bytes.Count(data[:syntax.Offset], []byte("\n")), syntax.Error()
		}
		return nil, fault.Usage.Errorf("%s:%d: %s", path, line, cause).Hint(`write [{"column": value, ...}, ...], or [] for no row`)
	}
	return rows, nil
}

// readColumns returns nil if there is no such file.
func readColumns(path string) ([]column, error) {
	data, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var columns []column
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) > 0 {
			columns = append(columns, column{fields[0], strings.Join(fields[1:], " ")})
		}
	}
	if err == nil && len(columns) == 0 {
		err = fault.Usage.Errorf("%s: it lists no column", path).Hint("write a `name TYPE` line for each column to compare, or delete the file")
	}
	return columns, err
}

// update rewrites the files of these tables or, if there is none, of every
// table that has rows.
func update(ctx context.Context, db *store.DB, folder string, tables []string) (err error) {
	all := len(tables) == 0
	if all {
		tables, err = store.Column[string](ctx, db, store.OverLedger("select name from models where schema_name <> 'flux_staging' and built_through > 0"))
	}
	if err := errors.Join(err, os.MkdirAll(filepath.Join(folder, "expected"), 0o750)); err != nil {
		return err
	}
	for _, table := range tables {
		qualified, columns, err := describe(ctx, db, table)
		if err != nil {
			return err
		}
		if columns = public(columns); len(columns) == 0 {
			return fault.Usage.Errorf("%s: there is no table %s", expectedPath(folder, table, ".json"), table).Hint("rename or delete the file")
		}
		rows, err := actualRows(ctx, db, qualified, columns)
		if err != nil {
			return err
		}
		if all && len(rows) == 0 {
			continue
		}
		objects, types := make([]string, len(rows)), ""
		for i, r := range rows {
			objects[i] = "\n  {\n    " + strings.Join(r.pairs(columns), ",\n    ") + "\n  }"
		}
		for _, c := range columns {
			types += c.name + " " + c.sqlType + "\n"
		}
		list := "[]\n"
		if len(rows) > 0 {
			list = "[" + strings.Join(objects, ",") + "\n]\n"
		}
		if err := errors.Join(replace(expectedPath(folder, table, ".json"), list), replace(expectedPath(folder, table, ".columns"), types)); err != nil {
			return err
		}
	}
	return nil
}

func replace(path, content string) error {
	return aside.File{Path: path, New: aside.New(0o644)}.Write(func(file *os.File) error {
		_, err := file.WriteString(content)
		return err
	})
}
