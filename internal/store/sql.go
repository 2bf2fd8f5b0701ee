package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
)

// Querier is a database or one of its connections.
type Querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Tx runs work in a transaction on a connection of its own.
func (db *DB) Tx(ctx context.Context, work func(*sql.Conn) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	return errors.Join(Atomically(ctx, conn, func() error { return work(conn) }), conn.Close())
}

// Atomically commits all that work does on conn, or nothing.
func Atomically(ctx context.Context, conn *sql.Conn, work func() error) error {
	// Even an interrupted BEGIN is rolled back, as the connection will serve again.
	err := Exec(ctx, conn, "begin")
	if err == nil {
		err = work()
	}
	if err == nil {
		// COMMIT on an aborted transaction saves nothing and says nothing,
		// whereas any other statement fails.
		err = Exec(ctx, conn, "select 1", "commit")
	}
	if err != nil {
		_ = Exec(context.WithoutCancel(ctx), conn, "rollback") // a failed commit has already rolled back
	}
	return err
}

// Exec runs statements in order and stops at the first that fails.
func Exec(ctx context.Context, q Querier, statements ...string) error {
	for _, statement := range statements {
		if _, err := q.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// Select returns a T for each row of a query. fields lists where a row's
// columns go.
func Select[T any](ctx context.Context, q Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	all := []T{}
	for err == nil && rows.Next() {
		var row T
		err = rows.Scan(fields(&row)...)
		all = append(all, row)
	}
	return all, errors.Join(err, rows.Err(), rows.Close())
}

// Column returns the values of a query that has one column.
func Column[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	return Select(ctx, q, func(value *T) []any { return []any{value} }, query, args...)
}

// Ident quotes a name for SQL.
func Ident(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Literal quotes a text for SQL, where a parameter cannot be used.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// List writes an SQL list of texts.
func List(texts ...string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Literal(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// Texts is where a VARCHAR[] is scanned.
type Texts []string

// Scan takes NULL as an empty list.
func (t *Texts) Scan(list any) error {
	items, _ := list.([]any)
	*t = make(Texts, len(items))
	for i, item := range items {
		(*t)[i], _ = item.(string)
	}
	return nil
}

// CopyToParquet returns the statement that writes a query's rows to a file.
func CopyToParquet(query, file string) string {
	return "copy (" + query + "\n) to " + Literal(file) + " (format parquet, compression zstd)"
}

// IsOutOfMemory reports whether a statement needed more than the memory limit.
func IsOutOfMemory(err error) bool {
	cause, isDuckDBs := errors.AsType[*duckdb.Error](err)
	return isDuckDBs && (cause.Type == duckdb.ErrorTypeOutOfMemory || cause.Type == duckdb.ErrorTypeTransaction && strings.Contains(cause.Msg, "memory"))
}

// texts is a subquery that has a row for each.
func texts(all []string) string { return "(select unnest(" + List(all...) + "::varchar[]))" }
