package lander

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

// The types of appended columns.
const (
	text    = duckdb.TYPE_VARCHAR
	integer = duckdb.TYPE_BIGINT
	instant = duckdb.TYPE_TIMESTAMP_TZ
	boolean = duckdb.TYPE_BOOLEAN
)

// addRow appends one row.
type addRow func(values ...driver.Value) error

// insert puts the rows that fill adds in a table, within conn's transaction.
// into is the table, with its columns if they are not all given. JSON goes in
// as text, since the plain appender would encode it a second time.
func insert(conn *sql.Conn, into string, columns []duckdb.Type, fill func(addRow) error) error {
	types := make([]duckdb.TypeInfo, len(columns))
	for i, column := range columns {
		var err error
		if types[i], err = duckdb.NewTypeInfo(column); err != nil {
			return err
		}
	}
	return conn.Raw(func(raw any) error {
		appender, err := duckdb.NewQueryAppender(raw.(driver.Conn), "insert into "+into+" select * from appended_data", "", types, nil)
		if err != nil {
			return err
		}
		// Closed before any rollback, after which it would write its rows for good.
		return errors.Join(fill(appender.AppendRow), appender.Close())
	})
}

// orNull stores a zero value as NULL.
func orNull[T string | int64](value T) driver.Value {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func timeOrNull(t time.Time) driver.Value {
	if t.IsZero() {
		return nil
	}
	return t.UTC()
}

func sequenceOrNull(sequence int64) driver.Value {
	if sequence < 0 {
		return nil
	}
	return sequence
}
