package linearize

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"flux/internal/fault"
	"flux/internal/store"
)

// slots is the number of values of slot(). A bucket is a range of them, so that
// a batch sorted by slot serves any number of buckets.
const slots = 1 << 16

// slot is specified, unlike DuckDB's hash(): the first 16 bits of the MD5.
func slot(column string) string {
	return "('0x' || left(md5(coalesce(" + store.Ident(column) + "::varchar, '')), 4))::integer"
}

// Bucket is one of Count shares of the meters, numbered from 0.
type Bucket struct{ Number, Count int }

func (b Bucket) holds(slot string) string {
	return fmt.Sprintf("%s between %d and %d", slot, b.Number*slots/b.Count, (b.Number+1)*slots/b.Count-1)
}

// parses reports whether a model runs where its documents landed, rather than in a bucket.
func (n *node) parses() bool { return n.Kind == kindDocument && len(n.rawInputs()) > 0 }

// WriteBatch writes in dir, as Parquet, the rows of every model that parses documents,
// and the bad values that were met. The database must be up to date.
func WriteBatch(ctx context.Context, db *store.DB, dir string, opts Options) error {
	p, err := newPlan(ctx, db, opts)
	if err != nil {
		return err
	}
	statements := []string{store.CopyToParquet("from "+store.Relation(store.BadValues), filepath.Join(dir, "bad_values.parquet"))}
	for _, n := range p.nodes {
		if !n.parses() || n.target == 0 {
			continue
		}
		rows := "select *, " + slot(n.splitBy()) + " as _slot from " + n.table() + " order by _slot"
		statements = append(statements, store.CopyToParquet(rows, filepath.Join(dir, n.Name+".parquet")))
	}
	return store.Exec(ctx, db, statements...)
}

// splitBy returns the column that spreads a model's rows over the buckets, or "".
func (n *node) splitBy() string {
	switch {
	case slices.Contains(n.By, "pdl"), n.parses() && slices.Contains(n.built.Columns, "pdl"):
		return "pdl"
	case n.Kind == kindDocument:
		return documentColumn
	}
	return cmp.Or(n.By...)
}

// WriteBucket writes one bucket of every published table, as dir/<table>.parquet,
// from the folders that WriteBatch filled. db has the tables, empty, and the
// deliveries of all the batches, each with `change` set to its batch's position
// in batches, from 1.
func WriteBucket(ctx context.Context, db *store.DB, batches []string, b Bucket, dir string, opts Options) (Report, error) {
	report := NewReport()
	p, err := newPlan(ctx, db, opts)
	if err != nil {
		return report, err
	}
	badValues := store.Relation(store.BadValues)
	// A document that came in two batches is read from that of its earliest
	// delivery, whose names it bears.
	err = store.Exec(ctx, db, "create schema whole", "create schema mine", "create table whole.documents as from "+store.Relation(store.Documents), `
		create table whole._owners as
		select document_id as _document_id, change as _batch from `+store.Relation(store.Deliveries)+`
		qualify row_number() over (partition by document_id order by published_at nulls first, sequence nulls first, archive, member, change) = 1`,
		"insert into "+badValues+" select * exclude (_slot) from ("+fromBatches(batches, store.BadValues, badValues, "0")+")")
	if err != nil {
		return report, err
	}

	s := &share{db: db, batches: batches, bucket: b, made: map[string]bool{}}
	for _, n := range p.nodes {
		if n.broken != nil {
			return report, n.broken
		}
		if n.Kind != kindDocument && len(n.rawInputs()) > 0 {
			return report, fault.Usage.Errorf("%s: only a document model can read raw documents in a sharded run", n.path).
				Hint("move the parsing to a model of `kind: document`")
		}
		if n.schema == store.Staging || n.Kind == kindStep {
			continue
		}
		rows, err := s.rows(ctx, n, false)
		if err == nil {
			err = writeShare(ctx, db, n, rows, dir, &report)
		}
		if err != nil {
			return report, n.explain(err)
		}
	}
	return report, nil
}

// fromBatches reads a table from the batches that have it, each document once.
func fromBatches(batches []string, name, empty, slot string) string {
	var files, numbers []string
	for i, batch := range batches {
		file := filepath.Join(batch, name+".parquet")
		if _, err := os.Stat(file); !os.IsNotExist(err) {
			files, numbers = append(files, file), append(numbers, fmt.Sprint(i+1))
		}
	}
	if len(files) == 0 {
		return "select *, 0 as _slot from " + empty + " where false"
	}
	return fmt.Sprintf(`
		select * exclude (_batch) from (
			select columns(lambda c: c <> '_slot'), %s as _slot, %s[file_index::bigint + 1]::bigint as _batch
			from read_parquet(%s, hive_partitioning = false)
		) semi join whole._owners using (_document_id, _batch)`, slot, store.List(numbers...), store.List(files...))
}

// share makes the relations of one bucket, each when it is first needed.
type share struct {
	db      *store.DB
	batches []string
	bucket  Bucket
	made    map[string]bool
}

// rows returns a query for all of a model's rows, or for the bucket's. Those of
// a model that is local to a meter are made from the bucket's inputs alone.
func (s *share) rows(ctx context.Context, n *node, all bool) (string, error) {
	relation := "mine." + store.Ident(n.Name)
	if all {
		relation = "whole." + store.Ident(n.Name)
	}
	if s.made[relation] {
		return "select * from " + relation, nil
	}
	column := n.splitBy()
	inputs := binding{store.Documents: "from whole.documents"}
	for _, table := range n.tables {
		var err error
		if inputs[table.Name], err = s.rows(ctx, table, all || column != "pdl" || table.splitBy() != "pdl"); err != nil {
			return "", err
		}
	}
	if err := s.db.Define(ctx, n.macros); err != nil {
		return "", err
	}
	query, filter := n.bound(inputs), s.bucket.holds(slot(column))
	switch {
	case n.parses():
		query, filter = "select * exclude (_slot) from ("+fromBatches(s.batches, n.Name, n.table(), "_slot")+")", s.bucket.holds("_slot")
	case column == "":
		filter = fmt.Sprint(s.bucket.Number == 0)
	}
	if !all {
		query += " where " + filter
	}
	object := "table "
	// What is needed of all the documents is seldom every column. Later stages are stored, or each would
	// compute those before it once for every place that names them.
	if n.Kind == kindView || all && n.Kind == kindDocument {
		object = "view "
	}
	s.made[relation] = true
	return "select * from " + relation, store.Exec(ctx, s.db, "create "+object+relation+" as "+query)
}

func writeShare(ctx context.Context, db *store.DB, n *node, rows, dir string, report *Report) error {
	file := filepath.Join(dir, n.Name+".parquet")
	if err := store.Exec(ctx, db, store.CopyToParquet(rows, file)); err != nil {
		return err
	}
	written := "read_parquet(" + store.Literal(file) + ", hive_partitioning = false)"
	table := Table{Name: n.Name, Rebuilt: true}
	if err := db.QueryRowContext(ctx, "select count(*) from "+written).Scan(&table.Rows); err != nil {
		return err
	}
	table.Written = table.Rows
	findings, err := check(ctx, db, n, written)
	report.Tables, report.Findings = append(report.Tables, table), append(report.Findings, findings...)
	return err
}
