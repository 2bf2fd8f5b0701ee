// Package dbtest gives tests a database that has every table and no row. Making these costs more than most tests do.
package dbtest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"flux/internal/store"
	"flux/linearize"
)

var empty = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "flux-test-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	ctx, path := context.Background(), filepath.Join(dir, "flux.duckdb")
	err = store.With(ctx, store.Options{Path: path}, func(db *store.DB) error {
		_, err := linearize.Run(ctx, db, linearize.Options{})
		return err
	})
	content, readErr := os.ReadFile(path)
	return content, errors.Join(err, readErr)
})

// WriteEmpty writes that database.
func WriteEmpty(path string) error {
	content, err := empty()
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}
