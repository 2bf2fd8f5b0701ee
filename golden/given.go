package golden

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
)

// givenRows returns, for each given/<table>.csv of a case, a query for its rows
// with all the columns of that table. One that the file leaves out is NULL.
func givenRows(ctx context.Context, db *store.DB, folder string) (map[string]string, error) {
	entries, _ := os.ReadDir(filepath.Join(folder, "given")) // most cases have none
	given := map[string]string{}
	for _, entry := range entries {
		path, table := filepath.Join(folder, "given", entry.Name()), strings.TrimSuffix(entry.Name(), ".csv")
		if strings.HasPrefix(table, ".") {
			continue
		}
		_, columns, err := describe(ctx, db, table)
		if err != nil {
			return nil, err
		}
		if len(columns) == 0 || table == entry.Name() {
			return nil, fault.Usage.Errorf("%s: there is no such table", path).Hint("name the file <table>.csv; `flux tables TABLE` gives a table's inputs")
		}
		file := "read_csv(" + store.Literal(path) + ", all_varchar = true, header = true, comment = '#', hive_partitioning = false)"
		names, err := store.Column[string](ctx, db, "select column_name from (describe from "+file+")")
		if err != nil {
			return nil, fault.Usage.Errorf("%s: %w", path, err).Hint("write a line of column names, then a line for each row")
		}
		cells := make([]string, len(columns))
		for i, c := range columns {
			value := "null"
			if at := slices.Index(names, c.name); at >= 0 {
				value, names = store.Ident(c.name), slices.Delete(names, at, at+1)
			}
			cells[i] = fmt.Sprintf("%s::%s as %s", value, c.sqlType, store.Ident(c.name))
		}
		if len(names) > 0 {
			return nil, fault.Usage.Errorf("%s: %s has no column %s", path, table, names[0]).Hint("`flux tables %s` lists its columns", table)
		}
		given[table] = "select " + strings.Join(cells, ", ") + " from " + file
	}
	return given, nil
}
