package shard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/scratch"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

const databaseName = "flux.duckdb"

// LandBatch lands one batch of a run and writes its document models' rows. If
// the batch has landed before, only the models run. The error may be no more
// than a reject or a bad value, and the batch is then written all the same.
func (j Job) LandBatch(ctx context.Context, run, batch string) error {
	plan, err := j.readPlan(run)
	if err != nil {
		return err
	}
	if !slices.Contains(plan.Batches, batch) {
		return fault.Usage.Errorf("run %s has no batch %s", run, batch).Hint("take one from the plan's `pending` list")
	}
	// The rejects come from the ledger, so a retried step tells them as the first did.
	if !exists(j.batch(batch)) {
		j.What.Only = plan.Files[batch]
		if err := j.publish(j.batch(batch), func(aside string) error { return j.fetch(ctx, aside) }); err != nil {
			return err
		}
	}
	var found error
	err = j.withScratch(ctx, filepath.Join(j.batch(batch), databaseName), func(db *store.DB) error {
		built, err := j.Linearize(ctx, db, pipeline.Build{OnlyParse: true})
		if found = errors.Join(rejects(ctx, db), built.Err()); err != nil || fault.ExitCode(built.Err()) == int(fault.Finding) {
			return err
		}
		if err := plan.agrees(ctx, db); err != nil {
			return err
		}
		models, err := j.Models(ctx, nil)
		if err != nil {
			return err
		}
		return j.publish(filepath.Join(j.batch(batch), plan.Models), func(aside string) error {
			return linearize.WriteBatch(ctx, db, aside, models)
		})
	})
	return errors.Join(err, found)
}

// fetch lands the batch's files in a database of its own.
func (j Job) fetch(ctx context.Context, dir string) error {
	return j.withDatabase(ctx, filepath.Join(dir, databaseName), func(db *store.DB) error {
		for i := range j.What.Sources {
			j.What.Sources[i].ArchiveTo = "" // a step that runs twice must find its files twice
		}
		if _, err := j.Land(ctx, db, j.What); err != nil {
			return err
		}
		return store.ExportLedger(ctx, db, dir)
	})
}

func rejects(ctx context.Context, db *store.DB) error {
	rows, err := store.Select(ctx, db, func(r *lander.Reject) []any { return []any{&r.Archive, &r.Cause, &r.Hint} },
		store.OverLedger("select name, cause, coalesce(hint, '') from archives where status = 'rejected' order by name"))
	return errors.Join(err, lander.Report{Rejected: rows}.Err())
}

// BuildBucket writes one bucket of every table, from all the batches of a run.
// Nothing is written if a blocking check fails.
func (j Job) BuildBucket(ctx context.Context, run string, bucket int) (report linearize.Report, err error) {
	plan, err := j.readPlan(run)
	if err != nil {
		return report, err
	}
	if bucket < 0 || bucket >= plan.Buckets {
		return report, fault.Usage.Errorf("run %s has no bucket %d", run, bucket).Hint("its buckets are 0 to %d", plan.Buckets-1)
	}
	folders := make([]string, len(plan.Batches))
	for i, batch := range plan.Batches {
		if folders[i] = filepath.Join(j.batch(batch), plan.Models); !exists(folders[i]) {
			return report, fault.Failed.Errorf("batch %s of run %s has not landed", batch, run).Hint("run `flux shard land` for it first")
		}
	}
	aside, err := os.MkdirTemp(j.Dir, ".part-")
	if err != nil {
		return report, err
	}
	defer func() { _ = scratch.RemoveAll(aside) }()
	err = j.withLedger(ctx, plan.Batches, func(db *store.DB) (err error) {
		if err := plan.agrees(ctx, db); err != nil {
			return err
		}
		models, err := j.Models(ctx, nil)
		if err == nil {
			report, err = linearize.WriteBucket(ctx, db, folders, linearize.Bucket{Number: bucket, Count: plan.Buckets}, aside, models)
		}
		return err
	})
	if err := errors.Join(err, report.Err()); err != nil {
		return report, err
	}
	for _, table := range report.Tables {
		err := j.publish(filepath.Join(j.Dir, "runs", run, table.Name, fmt.Sprintf("bucket=%d", bucket)), func(dir string) error {
			return os.Rename(filepath.Join(aside, table.Name+".parquet"), filepath.Join(dir, "rows.parquet"))
		})
		if err != nil {
			return report, err
		}
	}
	return report, nil
}

// withLedger gives do a private database with empty tables and the ledgers of
// the batches, merged as a single run would have them.
func (j Job) withLedger(ctx context.Context, batches []string, do func(*store.DB) error) error {
	return j.withScratch(ctx, "", func(db *store.DB) error {
		if _, err := j.Linearize(ctx, db, pipeline.Build{OnlyParse: true}); err != nil {
			return err
		}
		folders := make([]string, len(batches))
		for i, batch := range batches {
			folders[i] = j.batch(batch)
		}
		if err := store.MergeLedgers(ctx, db, folders); err != nil {
			return err
		}
		return do(db)
	})
}

// withScratch opens a private copy of a database, or a new one if from is empty.
func (j Job) withScratch(ctx context.Context, from string, do func(*store.DB) error) error {
	dir, err := scratch.New("")
	if err != nil {
		return err
	}
	defer func() { _ = dir.Remove() }()
	path := dir.Join(databaseName)
	if from != "" {
		if err := store.CopyFile(from, path); err != nil {
			return err
		}
	}
	return j.withDatabase(ctx, path, do)
}

func (j Job) withDatabase(ctx context.Context, path string, do func(*store.DB) error) error {
	return store.With(ctx, store.Options{Path: path, MemoryLimit: j.MemoryLimit}, do)
}

// publish fills a folder aside, then renames it. Of two attempts the first wins.
func (j Job) publish(folder string, fill func(aside string) error) error {
	if exists(folder) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o750); err != nil {
		return err
	}
	aside, err := os.MkdirTemp(j.Dir, ".part-")
	if err != nil {
		return err
	}
	defer func() { _ = scratch.RemoveAll(aside) }()
	if err := errors.Join(fill(aside), os.Chmod(aside, 0o750)); err != nil {
		return err
	}
	if err := os.Rename(aside, folder); err != nil && !exists(folder) {
		return err
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
