// Package shard splits a run into steps that share only a folder, for a
// scheduler to spread over machines. A step may be killed, or run twice at once.
//
//	batches/<batch>/flux.duckdb     the landed documents of some archives
//	batches/<batch>/*.parquet       its ledger
//	batches/<batch>/<models>/       its document models' rows, by version of the models
//	runs/<run>/plan.json
//	runs/<run>/<table>/bucket=<n>/rows.parquet
package shard

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/pipeline"
	"flux/internal/store"
	"flux/lander"
)

// Job is what every step of a run is given.
type Job struct {
	pipeline.Pipeline
	Dir  string // the shared folder
	What lander.Options
}

// Plan is the work of one run.
type Plan struct {
	Run     string              `json:"run"`
	Models  string              `json:"models"` // fingerprint of all the models
	Buckets int                 `json:"buckets"`
	Batches []string            `json:"batches"`
	Pending []string            `json:"pending"` // the batches that Land has work for
	Files   map[string][]string `json:"files"`   // the locations in each new batch
	Tables  []string            `json:"tables"`
}

// NewPlan lists the sources once, and cuts what no batch holds yet into new ones.
func (j Job) NewPlan(ctx context.Context, batchSize, buckets int) (Plan, lander.Report, error) {
	plan := Plan{Buckets: buckets, Batches: []string{}, Pending: []string{}, Files: map[string][]string{}}
	var listed lander.Report
	entries, err := os.ReadDir(filepath.Join(j.Dir, "batches"))
	if err != nil && !os.IsNotExist(err) {
		return plan, listed, err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			plan.Batches = append(plan.Batches, entry.Name())
		}
	}
	err = j.withLedger(ctx, plan.Batches, func(db *store.DB) (err error) {
		if plan.Models, plan.Tables, err = builtModels(ctx, db); err != nil {
			return err
		}
		j.What.DryRun = true
		listed, err = j.Land(ctx, db, j.What)
		return err
	})
	if err != nil {
		return plan, listed, err
	}

	// A batch is named after all that came before it too, so that an archive
	// that is tried again, or has changed, gets a new one.
	past := digest(plan.Batches...)
	for files := range slices.Chunk(listed.Pending, batchSize) {
		batch := digest(past, digest(files...))
		plan.Batches, plan.Files[batch] = append(plan.Batches, batch), files
	}
	slices.Sort(plan.Batches)
	for _, batch := range plan.Batches {
		if !exists(filepath.Join(j.batch(batch), plan.Models)) {
			plan.Pending = append(plan.Pending, batch)
		}
	}
	plan.Run = digest(plan.Models, fmt.Sprint(buckets), digest(plan.Batches...))
	return plan, listed, j.publish(filepath.Join(j.Dir, "runs", plan.Run), func(aside string) error {
		text, err := json.Marshal(plan)
		return errors.Join(err, os.WriteFile(filepath.Join(aside, "plan.json"), text, 0o640))
	})
}

func (j Job) readPlan(run string) (Plan, error) {
	var plan Plan
	text, err := os.ReadFile(filepath.Join(j.Dir, "runs", run, "plan.json"))
	if err == nil {
		err = json.Unmarshal(text, &plan)
	}
	if err != nil {
		return plan, fault.Usage.Errorf("no plan for run %s: %w", run, err).Hint("`flux shard plan` makes one; every worker must see the same folder")
	}
	return plan, nil
}

// agrees refuses a worker whose models are not those of the plan.
func (p Plan) agrees(ctx context.Context, db *store.DB) error {
	models, _, err := builtModels(ctx, db)
	if err == nil && models != p.Models {
		return fault.Usage.Errorf("this worker's models differ from those of run %s", p.Run).Hint("give every worker the same flux, flux.yaml and models")
	}
	return err
}

// builtModels returns a digest of all the models, and the names of those that are published.
func builtModels(ctx context.Context, db *store.DB) (string, []string, error) {
	all, err := store.AllBuilt(ctx, db)
	var prints, tables []string
	for _, built := range all {
		if prints = append(prints, built.Name+built.Fingerprint); built.Schema != store.Staging {
			tables = append(tables, built.Name)
		}
	}
	slices.Sort(prints)
	slices.Sort(tables)
	return digest(prints...), tables, err
}

func (j Job) batch(name string) string { return filepath.Join(j.Dir, "batches", name) }

func digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:8])
}
