//go:build unix

package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"flux/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site is a database with one model's table, and the folder that it publishes to.
type site struct {
	*testing.T
	db, out string
}

func newSite(t *testing.T) site {
	dir := t.TempDir()
	s := site{t, filepath.Join(dir, "flux.duckdb"), filepath.Join(dir, "out")}
	s.build(100)
	return s
}

func (s site) build(kwh int) {
	built := store.Built{Schema: store.User, Name: "energie", Fingerprint: "same", Rows: 1, Version: store.NewVersion()}
	must(s.T, store.With(s.Context(), store.Options{Path: s.db}, func(db *store.DB) error {
		return store.Exec(s.Context(), db, fmt.Sprintf("create or replace table %s as select %d as kwh", built.Table(), kwh), built.Record())
	}))
}

// publish returns what the file then holds.
func (s site) publish() (kwh int, err error) {
	err = store.With(s.Context(), store.Options{Path: s.db, ReadOnly: true}, func(db *store.DB) error {
		return errors.Join(Update(s.Context(), db, s.out), db.QueryRow("from "+store.Literal(s.file())).Scan(&kwh))
	})
	return kwh, err
}

func (s site) expect(want int) {
	s.Helper()
	if got, err := s.publish(); got != want || err != nil {
		s.Errorf("published %d kWh, want %d: %v", got, want, err)
	}
}

func (s site) file() string { return filepath.Join(s.out, "energie.parquet") }

func (s site) expectRights(mode fs.FileMode, group int) {
	s.Helper()
	info, err := os.Stat(s.file())
	must(s.T, err)
	if got := int(info.Sys().(*syscall.Stat_t).Gid); info.Mode() != mode || got != group {
		s.Errorf("mode %o and group %d, want %o and %d", info.Mode(), got, mode, group)
	}
}

func TestAFileFollowsTheRowsOfARestoredDatabase(t *testing.T) {
	s := newSite(t)
	backup, manifest := s.db+".backup", filepath.Join(s.out, manifestName)
	s.expect(100)
	must(t, errors.Join(store.CopyFile(s.db, backup), store.CopyFile(manifest, backup+".json")))
	s.build(899)
	s.expect(899)

	must(t, store.CopyFile(backup, s.db))
	s.build(311)
	s.expect(311)

	// A kill has left the new file, but neither the database nor the manifest that go with it.
	must(t, errors.Join(store.CopyFile(backup, s.db), store.CopyFile(backup+".json", manifest)))
	s.expect(100)
}

func TestAFolderBelongsToOneDatabase(t *testing.T) {
	first, second := newSite(t), newSite(t)
	first.expect(100)
	second.out = first.out
	second.build(7)
	if kwh, err := second.publish(); kwh != 100 || err == nil || !strings.Contains(err.Error(), "holds the tables of") {
		t.Errorf("a second database left %d kWh: %v", kwh, err)
	}
	must(t, os.Remove(first.db))
	second.expect(7)
}

func TestAFileTakesItsFoldersRightsAndKeepsThoseThatItIsGiven(t *testing.T) {
	s := newSite(t)
	bi, other := os.Getegid(), os.Getegid()
	if os.Geteuid() == 0 {
		bi, other = 4002, 4003
	}
	must(t, errors.Join(os.Mkdir(s.out, 0o700), os.Chmod(s.out, 0o755), os.Chown(s.out, -1, bi)))
	s.expect(100)
	s.expectRights(0o640, bi)

	must(t, errors.Join(os.Chown(s.file(), -1, other), os.Chmod(s.file(), 0o644)))
	s.build(200)
	s.expect(200)
	s.expectRights(0o640, other)

	must(t, os.Chmod(s.out, 0o700))
	s.expect(200)
	s.expectRights(0o600, bi)
}
