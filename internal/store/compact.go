package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"flux/internal/fault"
)

// storedTable is a table of a file. DuckDB keeps the index of its blocks in memory
// until the file is closed, so a copy is opened again after each large one.
type storedTable struct {
	schema, table string
	isLarge       bool
	hasDefaults   bool // or generated columns, which the catalogue shows alike
}

func (t storedTable) name() string { return Ident(t.schema) + "." + Ident(t.table) }

// storedColumns is a select list without the generated ones, which have no storage. An empty table has none at all.
func (t storedTable) storedColumns(ctx context.Context, q Querier, fullName string) (string, error) {
	if !t.hasDefaults {
		return "*", nil
	}
	stored, err := Column[string](ctx, q, "select column_name from pragma_storage_info("+Literal(fullName)+") group by all order by min(column_id)")
	if len(stored) == 0 {
		return "*", err
	}
	return columnList(stored).String(), err
}

// tablesOf has each table after those that its foreign keys refer to, as they were created.
func tablesOf(ctx context.Context, q Querier, database string) ([]storedTable, error) {
	return Select(ctx, q, func(t *storedTable) []any { return []any{&t.schema, &t.table, &t.isLarge, &t.hasDefaults} }, `
		select schema_name, table_name, estimated_size > 250_000,
			table_oid in (select table_oid from duckdb_columns() where column_default is not null)
		from duckdb_tables() where database_name = `+Literal(database)+" order by table_oid")
}

// foreignKey is one of a user's own table. It refers to a table of the same schema.
type foreignKey struct {
	schema, table, parent  string
	columns, parentColumns columnList
}

func foreignKeys(ctx context.Context, q Querier) ([]foreignKey, error) {
	return Select(ctx, q, func(k *foreignKey) []any {
		return []any{&k.schema, &k.table, &k.parent, (*Texts)(&k.columns), (*Texts)(&k.parentColumns)}
	}, `select schema_name, table_name, referenced_table, constraint_column_names, referenced_column_names
		from duckdb_constraints() where constraint_type = 'FOREIGN KEY' and database_name = `+Literal(Catalog))
}

func (k foreignKey) isOf(t storedTable) bool { return k.schema == t.schema && k.table == t.table }
func (k foreignKey) isToItself() bool        { return strings.EqualFold(k.parent, k.table) }

// columnList prints as SQL.
type columnList []string

func (c columnList) String() string { return strings.Join(c.each("%s"), ", ") }

func (c columnList) each(format string) []string {
	texts := make([]string, len(c))
	for i, column := range c {
		texts[i] = fmt.Sprintf(format, Ident(column))
	}
	return texts
}

// compact copies the rows into a new file, which has nothing of what was deleted.
func (db *DB) compact(ctx context.Context, path, staleLog string) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	err = db.copyTables(ctx, conn, path, staleLog)
	err = errors.Join(err, Exec(context.WithoutCancel(ctx), conn, "detach database if exists compact"))
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case IsOutOfMemory(err):
		return db.outOfMemory()
	}
	return fault.Failed.Errorf("%s: cannot write a copy: %w", db.Path, err).Hint("check that there is room for a second database")
}

// copyTables takes one at a time, and in order, so that memory stays bounded and slices in their place.
func (db *DB) copyTables(ctx context.Context, conn Querier, path, staleLog string) error {
	tables, err := tablesOf(ctx, conn, Catalog)
	if err != nil {
		return err
	}
	keys, err := foreignKeys(ctx, conn)
	if err != nil {
		return err
	}
	attach := "attach " + Literal(path) + " as compact (" + toCreate + ")"
	if err := Exec(ctx, conn, "set preserve_insertion_order = true", attach, "copy from database "+Catalog+" to compact (schema)"); err != nil {
		return err
	}
	for _, table := range tables {
		if err := copyRows(ctx, conn, table, keys); err != nil {
			return fmt.Errorf("in %s.%s: %w", table.schema, table.table, err)
		}
		if table.isLarge {
			err = Exec(ctx, conn, "checkpoint compact", "detach compact", attach)
		} else if table.schema == "flux_private" && strings.HasPrefix(table.table, "part_") {
			err = Exec(ctx, conn, "checkpoint compact")
		}
		if err != nil {
			return err
		}
	}
	if db.IsCurrentFormat() {
		if err := Exec(ctx, conn, "update compact.flux_private.format set stale_log = "+Literal(staleLog)); err != nil {
			return err
		}
	}
	return Exec(ctx, conn, "checkpoint compact")
}

func copyRows(ctx context.Context, q Querier, table storedTable, keys []foreignKey) error {
	from, to := Catalog+"."+table.name(), "compact."+table.name()
	columns, err := table.storedColumns(ctx, q, from)
	if isEmpty := table.hasDefaults && columns == "*"; err != nil || isEmpty {
		return err
	}
	insert := "insert into " + to + " by name select " + columns + " from " + from
	var ready []string
	for _, key := range keys {
		if key.isOf(table) && key.isToItself() {
			refersToNone := strings.Join(key.columns.each("%s is null"), " or ")
			ready = append(ready, fmt.Sprintf("(%s or (%s) in (select (%s) from %s))", refersToNone, key.columns, key.parentColumns, to))
		}
	}
	if len(ready) == 0 {
		return Exec(ctx, q, insert)
	}
	// A row can only refer to one that is already there, so a tree goes a level at a time.
	level := insert + " where " + strings.Join(ready, " and ") + " except select " + columns + " from " + to
	for added := int64(1); added > 0; {
		if err := q.QueryRowContext(ctx, level).Scan(&added); err != nil {
			return err
		}
	}
	return nil
}
