package cmd

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"flux/internal/fault"
	"flux/internal/settings"
	"flux/internal/store"
)

// app is what every command shares: the common flags and the streams.
type app struct {
	flags       settings.Flags
	json, quiet bool
	started     bool // the command line was accepted

	stdin          io.Reader
	stdout, stderr io.Writer
}

// work is what a command does with its settings and an open database.
type work func(*settings.Settings, *store.DB) error

// read runs do on the database, which it neither creates nor changes.
func (a *app) read(ctx context.Context, do work) error { return a.open(ctx, true, do) }

// readTables is read, with a warning if the tables lack what has landed.
func (a *app) readTables(ctx context.Context, do work) error {
	return a.read(ctx, func(s *settings.Settings, db *store.DB) error {
		status, err := readStatus(ctx, s, db)
		if err != nil {
			return err
		}
		if lag := status.Lag(); lag != "" {
			a.warnf("warning: %s; run `flux linearize`\n", lag)
		}
		return do(s, db)
	})
}

// write runs do on the database, creating it if need be.
func (a *app) write(ctx context.Context, do work) error { return a.open(ctx, false, do) }

func (a *app) open(ctx context.Context, readOnly bool, do work) error {
	s, err := settings.Load(a.flags)
	if err != nil {
		return err
	}
	opts := store.Options{Path: s.DB, ReadOnly: readOnly, MemoryLimit: s.MemoryLimit}
	return store.With(ctx, opts, func(db *store.DB) error { return do(s, db) })
}

// printf writes a result.
func (a *app) printf(format string, args ...any) {
	_, _ = io.WriteString(a.stdout, printable(fmt.Sprintf(format, args...)))
}

// warnf writes a diagnostic.
func (a *app) warnf(format string, args ...any) {
	_, _ = io.WriteString(a.stderr, printable(fmt.Sprintf(format, args...)))
}

// printJSON writes a result for programs.
func (a *app) printJSON(result any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

func (a *app) printErrors(err error) {
	for _, one := range fault.Split(err) {
		a.warnf("flux: %s\n", strings.TrimSpace(one.Error()))
		if hint := fault.HintOf(one); hint != "" {
			a.warnf("hint: %s\n", hint)
		}
	}
}

// printable keeps a name or value that came from a file from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
