package linearize

import (
	"context"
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
	if again, err := e.redelivered(); err != nil || !again {
		return w, err
	}
	w.touched, w.match = "("+store.ChangedDocuments(n.families, n.built.Through)+")", sameGroup(n.groupBy())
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
			rows := n.noRaw()
			rows[input] = strings.Join(queries, " union all ")
			for _, table := range n.tables {
				rows[table.Name] = "select * from " + table.table() + " where _document_id in (select _document_id from (" + rows[input] + "))"
			}
			batches = append(batches, rows)
		}
	}
	if len(batches) == 0 {
		batches = []binding{n.noRaw()}
	}
	return batches, bytes, nil
}
