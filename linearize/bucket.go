package linearize

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"flux/internal/catalog"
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

// WriteBatch writes in dir, as Parquet, the rows of every document model and
// the faults that they met. The database must be up to date.
func WriteBatch(ctx context.Context, db *store.DB, dir string, opts Options) error {
	p, err := newPlan(ctx, db, opts.User, cmp.Or(opts.Catalog, catalog.Builtin()))
	if err != nil {
		return err
	}
	statements := []string{store.CopyToParquet("select * from flux_private.faults", filepath.Join(dir, "faults.parquet"))}
	for _, n := range p.nodes {
		if n.Kind != kindDocument || n.target == 0 {
			continue
		}
		columns, err := columnsOf(ctx, db, n.table())
		if err != nil {
			return err
		}
		rows := "select *, " + slot(shardColumn(columns)) + " as _slot from " + n.table() + " order by _slot"
		statements = append(statements, store.CopyToParquet(rows, filepath.Join(dir, n.Name+".parquet")))
	}
	return store.Exec(ctx, db, statements...)
}

func shardColumn(columns []string) string {
	if slices.Contains(columns, "pdl") {
		return "pdl"
	}
	return documentColumn
}

// WriteBucket writes one bucket of every published table, as dir/<table>.parquet,
// from the folders that WriteBatch filled. db has the tables, empty, and the
// deliveries of all the batches, each with `change` set to its batch's position
// in batches, from 1.
//
// Each model becomes a view over all the batches. One that is local to a meter
// gets a second, which reads only the bucket's rows.
func WriteBucket(ctx context.Context, db *store.DB, batches []string, b Bucket, dir string, opts Options) (Report, error) {
	report := Report{Tables: []Table{}, Findings: []Finding{}, BadValues: []BadValue{}}
	p, err := newPlan(ctx, db, opts.User, cmp.Or(opts.Catalog, catalog.Builtin()))
	if err != nil {
		return report, err
	}
	// A document that came in two batches is read from that of its earliest
	// delivery, whose names it bears.
	err = store.Exec(ctx, db, "create schema whole", "create schema mine", `
		create table whole._owners as
		select document_id as _document_id, change as _batch from flux_private.deliveries
		qualify row_number() over (partition by document_id order by published_at nulls first, sequence nulls first, archive, member, change) = 1`,
		"insert into flux_private.faults select * exclude (_slot) from ("+fromBatches(batches, "faults", "flux_private.faults", "0")+")")
	if err != nil {
		return report, err
	}

	local := map[*node]bool{}
	for _, n := range p.nodes {
		if n.Kind != kindDocument && len(n.rawInputs()) > 0 {
			return report, fault.Usage.Errorf("%s: only a document model can read raw documents in a sharded run", n.path).
				Hint("move the parsing to a model of `kind: document`")
		}
		rows, err := defineShare(ctx, db, n, batches, b, local)
		if err == nil && n.schema != schemaStaging {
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
		) semi join whole._owners using (_document_id, _batch)`, slot, literals(numbers), literals(files))
}

// defineShare makes a model's views, and returns the query for its rows in the bucket.
func defineShare(ctx context.Context, db *store.DB, n *node, batches []string, b Bucket, local map[*node]bool) (string, error) {
	whole, mine := "whole."+store.Ident(n.Name), "mine."+store.Ident(n.Name)
	var all, share string
	if n.Kind == kindDocument {
		columns, err := columnsOf(ctx, db, n.table())
		if err != nil {
			return "", err
		}
		all = "select * exclude (_slot) from (" + fromBatches(batches, n.Name, n.table(), "_slot") + ")"
		share, local[n] = all+" where "+b.holds("_slot"), shardColumn(columns) == "pdl"
	} else {
		wholeInputs, myInputs := binding{}, binding{}
		for _, parent := range n.parents {
			wholeInputs[parent.Name] = "select * from whole." + store.Ident(parent.Name)
			myInputs[parent.Name] = wholeInputs[parent.Name]
			if local[parent] {
				myInputs[parent.Name] = "select * from mine." + store.Ident(parent.Name)
			}
		}
		all = n.bound(wholeInputs)
		switch local[n] = slices.Contains(n.By, "pdl"); {
		case local[n]:
			share = n.bound(myInputs) + " where " + b.holds(slot("pdl"))
		case len(n.By) > 0:
			share = all + " where " + b.holds(slot(n.By[0]))
		default:
			share = all + fmt.Sprintf(" where %t", b.Number == 0)
		}
	}
	return "select * from " + mine, store.Exec(ctx, db, "create view "+whole+" as "+all, "create view "+mine+" as "+share)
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
	findings, err := check(ctx, db, n, written, written)
	report.Tables, report.Findings = append(report.Tables, table), append(report.Findings, findings...)
	return err
}
