package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

// chunkBytes bounds the documents that DuckDB takes at once, since it checks
// their JSON in several times its size.
const chunkBytes = 1 << 20

var columnTypes = map[string]duckdb.Type{
	"text": duckdb.TYPE_VARCHAR, "integer": duckdb.TYPE_BIGINT, "instant": duckdb.TYPE_TIMESTAMP_TZ, "boolean": duckdb.TYPE_BOOLEAN,
	"blob": duckdb.TYPE_BLOB,
}

// rows is a table in Go's memory, which a statement reads as `incoming()`.
// An appender would copy each document once more, and plan a query per chunk.
type rows struct {
	columns string // "name type, ...", with the types of columnTypes
	values  [][]driver.Value
}

func (r *rows) add(values ...driver.Value) { r.values = append(r.values, values) }

type rowsKey struct{}

// offer returns the context for statements that read the rows.
func (r *rows) offer(ctx context.Context) context.Context {
	return context.WithValue(ctx, rowsKey{}, r)
}

func (r *rows) insert(ctx context.Context, conn *sql.Conn, table string) error {
	return Exec(r.offer(ctx), conn, "insert into "+table+" by name from incoming()")
}

// defineIncoming gives the engine, for as long as it runs, the function incoming().
func (db *DB) defineIncoming(conn *sql.Conn) error {
	if db.defined["incoming()"] {
		return nil
	}
	db.defined["incoming()"] = true
	bind := func(ctx context.Context, _ map[string]any, _ ...any) (duckdb.ChunkTableSource, error) {
		r, given := ctx.Value(rowsKey{}).(*rows)
		if !given {
			return nil, errors.New("incoming() is for landing only")
		}
		scan := &rowScan{left: r.values}
		for column := range strings.SplitSeq(r.columns, ",") {
			name, typeName, _ := strings.Cut(strings.TrimSpace(column), " ")
			info, err := duckdb.NewTypeInfo(columnTypes[typeName])
			if err != nil {
				return nil, err
			}
			scan.columns = append(scan.columns, duckdb.ColumnInfo{Name: name, T: info})
		}
		return scan, nil
	}
	return duckdb.RegisterTableUDF(conn, "incoming", duckdb.ChunkTableFunction{BindArgumentsContext: bind})
}

// rowScan is one reading of some rows.
type rowScan struct {
	columns []duckdb.ColumnInfo
	left    [][]driver.Value
}

func (s *rowScan) Init()                            {}
func (s *rowScan) ColumnInfos() []duckdb.ColumnInfo { return s.columns }
func (s *rowScan) Cardinality() *duckdb.CardinalityInfo {
	return &duckdb.CardinalityInfo{Cardinality: uint(len(s.left)), Exact: true}
}

func (s *rowScan) FillChunk(chunk duckdb.DataChunk) error {
	row, most := 0, min(len(s.left), duckdb.GetDataChunkCapacity())
	for bytes := 0; row < most && bytes < chunkBytes; row++ {
		for column, value := range s.left[row] {
			if err := chunk.SetValue(column, row, value); err != nil {
				return err
			}
			document, _ := value.([]byte)
			bytes += len(document)
		}
	}
	s.left = s.left[row:]
	return chunk.SetSize(row)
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
