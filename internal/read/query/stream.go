package query

import (
	"context"
	"crypto/rand"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/duckdb/duckdb-go/v2"

	"flux/internal/output"
	"flux/internal/store"
)

// Print writes the result as it is computed.
func (s Select) Print(ctx context.Context, db *store.DB, w io.Writer, format output.Format) error {
	writer := output.NewWriter(w, s.Columns, format)
	if err := s.Each(ctx, db, writer.Write); err != nil {
		return err
	}
	return writer.Close()
}

// Each calls yield with every row in order, and stops at its first error.
// yield must not keep the slice.
//
// The driver holds a whole result in memory, outside DuckDB's limit, before it
// returns the first row. So the rows are passed instead to a function that
// DuckDB calls as it goes; numbering them makes it do so in order, on one thread.
func (s Select) Each(ctx context.Context, db *store.DB, yield func(values []any) error) (err error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()

	if !s.sorted && s.endsInUnion(ctx, db) {
		if err := store.Exec(ctx, conn, "set threads = 1"); err != nil {
			return err
		}
		defer func() {
			err = errors.Join(err, store.Exec(context.WithoutCancel(ctx), conn, fmt.Sprintf("set threads = %d", db.Threads)))
		}()
	}
	name := "emit_" + rand.Text()
	to := &sink{columns: s.Columns, yield: yield, values: make([]any, len(s.Columns))}
	if err := duckdb.RegisterScalarUDF(conn, name, to); err != nil {
		return err
	}
	arguments := make([]string, len(s.Columns))
	for i, c := range s.Columns {
		arguments[i] = store.Ident(c.Name)
		switch {
		case c.Kind == output.Document: // the driver would round its numbers
			arguments[i] = "concat(" + arguments[i] + ")"
		case c.Kind == output.Other && c.Type != "INTERVAL":
			arguments[i] += "::varchar"
		}
	}
	_, err = conn.ExecContext(ctx, fmt.Sprintf("select count(sent) from (select %s(row_number() over (), %s) as sent from %s)",
		name, strings.Join(arguments, ", "), s.From))
	if to.err != nil {
		return to.err
	}
	return ExplainRun(ctx, db, err)
}

var lastStep = regexp.MustCompile(`"name": "(UNION|ORDER_BY|TOP_N|\w*GROUP_BY|UNGROUPED_AGGREGATE)"`)

// endsInUnion reports whether rows come straight from the branches of a UNION,
// which several threads would interleave. In doubt, they do.
func (s Select) endsInUnion(ctx context.Context, db *store.DB) bool {
	var title, plan string
	if db.QueryRowContext(ctx, "explain (format json) from "+s.From).Scan(&title, &plan) != nil {
		return true
	}
	step := lastStep.FindStringSubmatch(plan)
	return step != nil && step[1] == "UNION"
}

// sink is the SQL function that receives a row's number, then its values.
type sink struct {
	columns []output.Column
	yield   func([]any) error
	values  []any
	err     error
	turn    sync.Mutex
}

func (*sink) Config() duckdb.ScalarFuncConfig {
	anything, _ := duckdb.NewTypeInfo(duckdb.TYPE_ANY) // both types are supported
	boolean, _ := duckdb.NewTypeInfo(duckdb.TYPE_BOOLEAN)
	return duckdb.ScalarFuncConfig{VariadicTypeInfo: anything, ResultTypeInfo: boolean, Volatile: true, SpecialNullHandling: true}
}

func (s *sink) Executor() duckdb.ScalarFuncExecutor {
	return duckdb.ScalarFuncExecutor{RowExecutor: func(arguments []driver.Value) (any, error) {
		s.turn.Lock()
		defer s.turn.Unlock()
		if s.err != nil {
			return nil, s.err
		}
		for i, value := range arguments[1:] {
			if text, ok := value.(string); ok && s.columns[i].Kind == output.Document {
				if value = json.RawMessage(text); text == "" {
					value = nil
				}
			}
			s.values[i] = value
		}
		s.err = s.yield(s.values)
		return true, s.err
	}}
}
