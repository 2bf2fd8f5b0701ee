//go:build unix

package store

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"flux/internal/aside"
	"flux/internal/fault"
)

// withNotes makes a database in which a user has a table of one row.
func withNotes(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "flux.duckdb")
	must(t, change(t, Options{Path: path}, "create table main.notes as select 'first' as note"))
	return path
}

func change(t *testing.T, opts Options, statements ...string) error {
	return With(t.Context(), opts, func(db *DB) error { return Exec(t.Context(), db, statements...) })
}

func expect(t *testing.T, path, query string, want ...string) {
	t.Helper()
	must(t, With(t.Context(), Options{Path: path, ReadOnly: true}, func(db *DB) error {
		got, err := Column[string](t.Context(), db, query)
		if !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", query, got, want)
		}
		return err
	}))
}

func expectError(t *testing.T, err error, class fault.Class, text string) {
	t.Helper()
	if err == nil || fault.ExitCode(err) != int(class) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want exit code %d and %q", err, class, text)
	}
}

func namesBeside(t *testing.T, path string) (names []string) {
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestAReaderCreatesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "flux.duckdb")
	expectError(t, change(t, Options{Path: path, ReadOnly: true}), fault.Failed, "no such database")
	if names := namesBeside(t, path); len(names) > 0 {
		t.Errorf("it left %q", names)
	}
}

func TestAForeignOrNewerFileIsRefusedUntouched(t *testing.T) {
	newer, foreign := withNotes(t), withNotes(t)
	must(t, change(t, Options{Path: newer}, "update flux_private.format set version = 999"))
	must(t, os.Remove(foreign))
	other, err := sql.Open("duckdb", foreign)
	must(t, err)
	must(t, errors.Join(Exec(t.Context(), other, "create table t (a int)"), other.Close()))

	text := filepath.Join(t.TempDir(), "notes.duckdb")
	must(t, os.WriteFile(text, []byte("not a database at all\n"), 0o600))

	for path, cause := range map[string]string{newer: "format 999, newer", foreign: "not a flux database", text: "cannot open"} {
		before, _ := os.ReadFile(path)
		expectError(t, change(t, Options{Path: path}), fault.Failed, cause)
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file has changed", cause)
		}
	}
}

func TestALinkSurvivesACopyAndANightWithoutItsVolume(t *testing.T) {
	target := withNotes(t)
	volume, link := filepath.Dir(target), filepath.Join(t.TempDir(), "flux.duckdb")
	must(t, os.Symlink(target, link))
	must(t, change(t, Options{Path: link, Rewrite: true}, "insert into notes values ('second')"))

	must(t, os.Rename(volume, volume+".away"))
	expectError(t, change(t, Options{Path: link}), fault.Failed, "is a link to")
	must(t, os.Rename(volume+".away", volume))
	expect(t, target, "from notes", "first", "second")
	expect(t, link, "from notes", "first", "second")
}

func TestOneWriterAtATime(t *testing.T) {
	path := withNotes(t)
	first := open(t, Options{Path: path, Rewrite: true})
	expectError(t, change(t, Options{Path: path, Wait: time.Millisecond}), fault.Busy, "another flux command (PID")

	second := make(chan error)
	go func() { second <- change(t, Options{Path: path}, "insert into notes values ('third')") }()
	must(t, errors.Join(Exec(t.Context(), first, "insert into notes values ('second')"), first.Close(), <-second))
	expect(t, path, "from notes", "first", "second", "third")
	if names := namesBeside(t, path); len(names) != 1 {
		t.Errorf("they left %q", names)
	}
}

func TestTheCopyAndTheLockHaveTheRightsOfTheDatabase(t *testing.T) {
	path := withNotes(t)
	must(t, os.Chmod(path, 0o660))
	if os.Geteuid() == 0 {
		must(t, os.Chown(path, 4001, 4002))
	}
	want, err := aside.RightsOf(path)
	must(t, err)
	db := open(t, Options{Path: path, Rewrite: true})
	lock, _ := aside.RightsOf(lockPath(path))
	must(t, errors.Join(db.Close(), RecordRunBeside(path, Run{})))
	replaced, _ := aside.RightsOf(path)
	runs, _ := aside.RightsOf(waitingRunsPath(path))
	if lock != want || replaced != want || runs != want {
		t.Errorf("lock %s, database %s, runs %s; want %s", lock, replaced, runs, want)
	}
}

func TestALockThatCannotBeTriedGoesOnlyOnceItsCommandHas(t *testing.T) {
	path := withNotes(t)
	must(t, os.WriteFile(lockPath(path), nil, 0))
	fresh, _ := os.Stat(lockPath(path))
	if _, isHeld := errors.AsType[heldError](clearForeignLock(path, fresh)); !isHeld {
		t.Error("a lock was cleared while its command may be starting")
	}
	must(t, os.Chtimes(lockPath(path), time.Time{}, time.Now().Add(-time.Hour)))
	old, _ := os.Stat(lockPath(path))
	if err := clearForeignLock(path, old); !errors.Is(err, errTryAgain) || len(namesBeside(t, path)) != 1 {
		t.Errorf("an abandoned lock gives %v, and leaves %q", err, namesBeside(t, path))
	}
}

func TestARewriteCountsWholeOrNotAtAll(t *testing.T) {
	path := withNotes(t)
	rewrite := Options{Path: path, Rewrite: true}
	if change(t, rewrite, "delete from notes", "checkpoint", "select error('stopped')") == nil {
		t.Fatal("the failure was not reported")
	}
	expect(t, path, "from notes", "first")

	must(t, change(t, Options{Path: path}, "insert into notes values ('NOMFICTIF')"))
	must(t, change(t, rewrite, "delete from notes where note <> 'first'"))
	if content, _ := os.ReadFile(path); bytes.Contains(content, []byte("NOMFICTIF")) || len(namesBeside(t, path)) != 1 {
		t.Errorf("what was deleted is still in the file, or beside it: %q", namesBeside(t, path))
	}
}

func TestAFileThatMadeWayForACopyComesBackIfTheCopyNeverDid(t *testing.T) {
	path := withNotes(t)
	must(t, os.Rename(path, path+replacedMark+"1"))
	must(t, change(t, Options{Path: path}))
	expect(t, path, "from notes", "first")
}

// leaveLog is another program, which writes a row and is killed.
func leaveLog(t *testing.T, path string) {
	other, err := sql.Open("duckdb", path)
	must(t, err)
	must(t, errors.Join(Exec(t.Context(), other, "pragma disable_checkpoint_on_shutdown", "insert into notes values ('logged')"), other.Close()))
	_, err = os.Stat(logPath(path))
	must(t, err)
}

func TestALogIsReplayedOntoItsOwnFileAlone(t *testing.T) {
	defer func() { link = os.Link }()
	for _, link = range []func(string, string) error{os.Link, func(string, string) error { return errors.ErrUnsupported }} {
		path, backup := withNotes(t), filepath.Join(t.TempDir(), "backup.duckdb")
		must(t, With(t.Context(), Options{Path: path, ReadOnly: true}, func(db *DB) error { return db.Backup(t.Context(), backup) }))
		leaveLog(t, path)
		must(t, change(t, Options{Path: path}))
		expect(t, path, "from notes", "first", "logged")

		leaveLog(t, path)
		must(t, CopyFile(backup, path))
		must(t, change(t, Options{Path: path}))
		expect(t, path, "from notes", "first")
		if names := namesBeside(t, path); len(names) != 2 || !strings.HasPrefix(names[1], "flux.duckdb.wal.stale-") {
			t.Errorf("the log was not set aside: %q", names)
		}
	}
}

func TestTheDatabaseIsKnownByIdentity(t *testing.T) {
	path := withNotes(t)
	elsewhere := t.TempDir()
	link, namesake := filepath.Join(elsewhere, "base"), filepath.Join(elsewhere, "flux.duckdb")
	must(t, errors.Join(os.Symlink(path, link), os.WriteFile(namesake, nil, 0o600)))
	own := OwnFilesOf(link)
	same, _ := os.Stat(path)
	other, _ := os.Stat(namesake)
	if !own.IsDatabase(same) || own.IsDatabase(other) {
		t.Error("the database is told by its name")
	}
	if !own.IsBeside(lockPath(path)) || !own.IsBeside(waitingRunsPath(link)) || own.IsBeside(lockPath(namesake)) {
		t.Error("its lock is told by its name alone")
	}
}
