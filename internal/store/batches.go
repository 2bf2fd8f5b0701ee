package store

import (
	"context"
	"fmt"
	"path/filepath"
)

// ExportLedger writes the archives and deliveries in a folder, as Parquet.
func ExportLedger(ctx context.Context, q Querier, dir string) error {
	return Exec(ctx, q,
		CopyToParquet("from flux_private.archives", filepath.Join(dir, "archives.parquet")),
		CopyToParquet("from flux_private.deliveries", filepath.Join(dir, "deliveries.parquet")))
}

// MergeLedgers takes what ExportLedger wrote in some folders, as a single run would
// have it. A delivery's `change` becomes the position of its folder, from 1.
func MergeLedgers(ctx context.Context, q Querier, dirs []string) error {
	var statements []string
	for i, dir := range dirs {
		file := func(name string) string {
			return "read_parquet(" + Literal(filepath.Join(dir, name+".parquet")) + ", hive_partitioning = false)"
		}
		statements = append(statements,
			fmt.Sprintf("insert into flux_private.deliveries by name select * replace (%d as change) from %s", i+1, file("deliveries")),
			"insert into flux_private.archives by name select * from "+file("archives"))
	}
	return Exec(ctx, q, append(statements, `
		delete from flux_private.archives old using flux_private.archives new
		where old.name = new.name and old.status <> 'landed' and old.seen_at < new.seen_at
			and (old.location = new.location or new.status = 'landed')`, `
		delete from flux_private.deliveries where rowid in (
			select rowid from flux_private.deliveries
			qualify row_number() over (partition by family, document_id, archive, member, published_at order by change) > 1)`)...)
}
