package cmd

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/pipeline"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/linearize"
)

// app is what every command shares: the common flags and the streams.
type app struct {
	Streams
	flags       settings.Flags
	json, quiet bool
	started     bool // the command line was accepted
	bar         progress
}

// work is what a command does with its settings and an open database.
type work func(pipeline.Pipeline, *store.DB) error

// pipeline reads the settings.
func (a *app) pipeline() (pipeline.Pipeline, error) {
	s, err := settings.Load(a.flags)
	return pipeline.Pipeline{Settings: s, Progress: a.progress(), Say: func(news string) { a.warnf("%s\n", news) }}, err
}

// read runs do on the database, which it neither creates nor changes.
func (a *app) read(ctx context.Context, do work) error { return a.open(ctx, true, do) }

// readAny is read, with a warning if the tables lack what has landed.
func (a *app) readAny(ctx context.Context, do work) error {
	return a.read(ctx, func(p pipeline.Pipeline, db *store.DB) error {
		status, err := p.Status(ctx, db)
		if err != nil {
			return err
		}
		if lag := status.Lag(); lag != "" {
			a.warnf("warning: %s; run `flux linearize`\n", lag)
		}
		return do(p, db)
	})
}

// readTables is readAny, for a command that needs the tables of this release.
func (a *app) readTables(ctx context.Context, do work) error {
	return a.readAny(ctx, func(p pipeline.Pipeline, db *store.DB) error {
		if err := db.NeedTables(linearize.Release()); err != nil {
			return err
		}
		return do(p, db)
	})
}

// write runs do on the database, creating it if need be.
func (a *app) write(ctx context.Context, do work) error { return a.open(ctx, false, do) }

// amend runs do on a database that exists, and has the tables of this release.
func (a *app) amend(ctx context.Context, do work) error {
	if err := a.read(ctx, func(pipeline.Pipeline, *store.DB) error { return nil }); err != nil {
		return err
	}
	return a.write(ctx, func(p pipeline.Pipeline, db *store.DB) error {
		if err := p.Upgrade(ctx, db); err != nil {
			return err
		}
		return do(p, db)
	})
}

func (a *app) open(ctx context.Context, readOnly bool, do work) error {
	p, err := a.pipeline()
	if err != nil {
		return err
	}
	return a.with(ctx, p, readOnly, func(db *store.DB) error { return do(p, db) })
}

func (a *app) with(ctx context.Context, p pipeline.Pipeline, readOnly bool, do func(*store.DB) error) error {
	defer a.bar.clear()
	if !readOnly {
		a.noteUnused(p)
	}
	return store.With(ctx, p.Database(readOnly), do)
}

func (a *app) noteUnused(p pipeline.Pipeline) {
	if unused := p.Unused(); unused != "" {
		a.warnf("warning: %s\n", unused)
	}
}

// printf writes a result.
func (a *app) printf(format string, args ...any) {
	a.bar.clear()
	_, _ = io.WriteString(a.Stdout, output.Printable(fault.Local(fmt.Sprintf(format, args...))))
}

// warnf writes a diagnostic.
func (a *app) warnf(format string, args ...any) {
	a.bar.clear()
	_, _ = io.WriteString(a.Stderr, output.Printable(fault.Local(fmt.Sprintf(format, args...))))
}

// printJSON writes a result for programs.
func (a *app) printJSON(result any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(result); err != nil {
		return err
	}
	a.bar.clear()
	_, err := io.WriteString(a.Stdout, fault.Local(text.String()))
	return err
}

func (a *app) printErrors(err error) {
	for _, one := range fault.Split(err) {
		a.warnf("flux: %s\n", strings.TrimSpace(one.Error()))
		if hint := fault.HintOf(one); hint != "" {
			a.warnf("hint: %s\n", hint)
		}
	}
}
