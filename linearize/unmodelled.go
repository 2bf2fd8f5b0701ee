package linearize

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"flux/internal/store"
)

// One document must not stop a flux. When a staging model fails, its batches are run again
// alone, and by halves, until the documents that it fails on are found. These are left out.

// mostUnmodelled is how many there may be. With more, the fault is the model's or the memory limit's.
const mostUnmodelled = 10

// Unmodelled is a document that has landed, and on which a model fails. Each run tries it again.
type Unmodelled struct {
	ID       string `json:"document_id"`
	Document string `json:"document"`
	Model    string `json:"model"`
	Cause    string `json:"cause"`
}

func isDocumentsFault(n *node, err error) bool {
	cause, isDuckDBs := errors.AsType[*duckdb.Error](err)
	return isDuckDBs && n.parses() && strings.HasPrefix(n.Name, "stg_") && (store.IsOutOfMemory(err) || slices.Contains([]duckdb.ErrorType{
		duckdb.ErrorTypeConversion, duckdb.ErrorTypeInvalidInput, duckdb.ErrorTypeOutOfRange, duckdb.ErrorTypeDecimal,
	}, cause.Type))
}

// rawSlice is a row of a raw input.
type rawSlice struct{ id, key, file string }

const sliceKey = "concat(_document_id, ' ', _slice)"

// fillAround is fill, without the documents at fault. The caller holds a slot.
func (e *engine) fillAround(ctx context.Context, n *node, d *draft, failure error) error {
	all := int64(e.db.Threads)
	e.slots.Release(1)
	_ = e.slots.Acquire(context.WithoutCancel(ctx), all) // only a context can make it fail
	defer e.slots.Release(all - 1)
	if _, err := e.exec(ctx, "create or replace table "+d.table+" as "+n.bound(n.noRaw())+" limit 0"); err != nil {
		return failure
	}
	out := e.outcomes[n]
	for _, batch := range d.batches {
		for _, input := range n.rawInputs() {
			found, err := store.Select(ctx, e.db, func(s *rawSlice) []any { return []any{&s.id, &s.key, &s.file} },
				"select _document_id, "+sliceKey+", file_name from ("+batch[input]+") order by all")
			if err == nil {
				err = e.insertByHalves(ctx, n, d.table, input, batch[input], found)
			}
			if err != nil {
				out.unmodelled = nil
				return err
			}
		}
	}
	for _, one := range out.unmodelled {
		if err := store.Exec(ctx, e.db, "delete from "+d.table+" where _document_id = "+store.Literal(one.ID)); err != nil {
			return err
		}
	}
	if err := e.db.QueryRowContext(ctx, "select count(*) from "+d.table).Scan(&d.rows); err != nil {
		return err
	}
	return e.checkDraft(ctx, n, d)
}

func (e *engine) insertByHalves(ctx context.Context, n *node, table, input, rows string, some []rawSlice) error {
	out := e.outcomes[n]
	var keys []string
	for _, s := range some {
		if !slices.ContainsFunc(out.unmodelled, func(one Unmodelled) bool { return one.ID == s.id }) {
			keys = append(keys, s.key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	chosen := n.parsing(input, fmt.Sprintf("select * from (%s) where %s in %s", rows, sliceKey, store.List(keys...)))
	queries, err := e.queries(ctx, n, work{batches: []binding{chosen}})
	if err == nil {
		_, err = e.exec(ctx, "insert into "+table+" "+queries[0])
	}
	switch {
	case !isDocumentsFault(n, err) || len(out.unmodelled) == mostUnmodelled:
		return err
	case len(some) == 1:
		cause, _, _ := strings.Cut(err.Error(), "\n")
		if store.IsOutOfMemory(err) {
			cause = "it needs more than the memory limit"
		}
		out.unmodelled = append(out.unmodelled, Unmodelled{some[0].id, some[0].file, n.Name, fmt.Sprintf("%.200s", cause)})
		return nil
	}
	if err := e.insertByHalves(ctx, n, table, input, rows, some[:len(some)/2]); err != nil {
		return err
	}
	return e.insertByHalves(ctx, n, table, input, rows, some[len(some)/2:])
}

func (e *engine) recordUnmodelled(ctx context.Context, q store.Querier, n *node) error {
	causes := map[string]string{}
	for _, one := range e.outcomes[n].unmodelled {
		causes[one.ID] = one.Cause
	}
	if len(causes)+len(e.stuck[n.Name]) == 0 {
		return nil
	}
	return store.RecordUnmodelled(ctx, q, n.Name, causes)
}
