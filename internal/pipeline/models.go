package pipeline

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"flux/internal/dataset"
	"flux/internal/store"
	"flux/linearize"
)

// Models returns the flux and the models that the user adds: the files of the models
// folder, and each dataset's model that no file of its name takes over. Given the
// database, a dataset that declares no column takes those of its landed files.
func (p Pipeline) Models(ctx context.Context, db *store.DB) (linearize.Options, error) {
	opts := linearize.Options{
		Catalog: p.Catalog(), User: slices.Clone(p.User), Folder: filepath.Dir(p.ConfigPath()),
		HasModelsFolder: p.Settings.Models != "", HasSettings: p.HasConfig(),
	}
	models, err := p.ModelFiles()
	if err != nil {
		return opts, err
	}
	written := map[string]bool{}
	files := maps.Clone(models)
	for path := range models {
		written[strings.ToLower(filepath.Base(path))] = true
	}
	for _, d := range p.Datasets {
		if db != nil {
			if err := d.Learn(ctx, db); err != nil {
				return opts, fmt.Errorf("dataset %s: %w", d.Name, err)
			}
		}
		generated, err := d.Models()
		if err != nil {
			return opts, err
		}
		for name, sql := range generated {
			if !written[name+".sql"] {
				models["(dataset "+d.Name+" of "+filepath.Base(p.ConfigPath())+")/"+name+".sql"] = sql
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(models)) {
		_, isFile := files[path]
		opts.User = append(opts.User, linearize.File{Path: path, SQL: models[path], IsDataset: !isFile})
	}
	return opts, nil
}

// heldBack lists the files that wait for a `same_name`, in the datasets selected. No selection means all.
func (p Pipeline) heldBack(ctx context.Context, db *store.DB, selection []string) ([]linearize.HeldBack, error) {
	var all []linearize.HeldBack
	for _, d := range p.Datasets {
		isNamed := slices.ContainsFunc(selection, func(name string) bool { return strings.EqualFold(name, d.Name) })
		if len(selection) > 0 && !isNamed {
			continue
		}
		files, err := dataset.HeldBack(ctx, db, d.Name)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			all = append(all, linearize.HeldBack{Dataset: d.Name, File: file, Hint: dataset.SameNameAdvice})
		}
	}
	return all, nil
}
