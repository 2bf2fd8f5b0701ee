package linearize

import (
	"context"
	"fmt"
	"strings"

	"flux/internal/store"
)

// A document model parses raw documents, and each of its rows depends on one.
// Only the parts that have changed are read.

func (e *engine) everyDocument(ctx context.Context, n *node) (work, error) {
	batches, bytes, err := e.byPart(ctx, n, 0)
	return work{batches: batches, aside: bytes > store.PartBytes}, err
}

func (e *engine) newDocuments(ctx context.Context, n *node, _ news) (work, error) {
	batches, _, err := e.byPart(ctx, n, n.built.Through)
	if err != nil {
		return work{}, err
	}
	// Usually no document has been seen before, which spares a pass over the table.
	w := work{batches: batches, touched: "(select null)", match: noRow}
	changed, stuck := store.ChangedDocuments(n.families, n.built.Through), e.stuck[n.Name]
	if again, err := e.redelivered(); err != nil || !again && len(stuck) == 0 {
		return w, err
	}
	for _, input := range n.rawInputs() {
		if len(stuck) > 0 {
			w.batches = append(w.batches, n.parsing(input, fmt.Sprintf("%s and _document_id in %s and _document_id not in (%s)",
				store.RawRows(strings.TrimPrefix(input, rawPrefix)), store.List(stuck...), changed)))
		}
	}
	w.touched, w.match = "("+changed+")", sameGroup(n.groupBy())
	return w, nil
}

// noRow is the match of work that only adds rows.
const noRow = "false"

// byPart gives batches of the raw parts that have changed.
func (e *engine) byPart(ctx context.Context, n *node, since int64) (batches []binding, bytes int64, err error) {
	for _, input := range n.rawInputs() {
		parts, err := store.RawParts(ctx, e.db, strings.TrimPrefix(input, rawPrefix), since)
		if err != nil {
			return nil, 0, err
		}
		for len(parts) > 0 {
			// Planning a model costs a fifth of running it on a part. The last batches
			// are smaller, so that the cores finish together.
			queries := make([]string, max(1, min(4, len(parts)/e.db.Threads, 4*n.batchRows/defaultBatchRows)))
			for i := range queries {
				queries[i], bytes, parts = parts[0].Rows(since), bytes+parts[0].Bytes, parts[1:]
			}
			batches = append(batches, n.parsing(input, strings.Join(queries, " union all ")))
		}
	}
	if len(batches) == 0 {
		batches = []binding{n.noRaw()}
	}
	return batches, bytes, nil
}

// parsing binds a raw input to some rows, and the other inputs to what they have of those documents.
func (n *node) parsing(input, query string) binding {
	rows := n.noRaw()
	rows[input] = query
	for _, table := range n.tables {
		rows[table.Name] = "select * from " + table.table() + " where _document_id in (select _document_id from (" + query + "))"
	}
	return rows
}
