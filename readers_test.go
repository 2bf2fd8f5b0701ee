//go:build unix

package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	drop "flux/internal/dev/droptest"
	"flux/internal/store"
)

// notebook is another program's connection to a file, or to none.
func (s site) notebook(name, options string, statements ...string) *sql.DB {
	s.Helper()
	if name != "" {
		name = filepath.Join(s.dir, name)
	}
	db, err := sql.Open("duckdb", name+options)
	s.check(err)
	s.Cleanup(func() { _ = db.Close() })
	s.check(store.Exec(s.Context(), db, statements...))
	return db
}

func (s site) count(db *sql.DB, from string) (n int) {
	s.Helper()
	s.check(db.QueryRow("select count(*) from " + from).Scan(&n))
	return n
}

func (s site) putDay(day int) {
	drop.Write(s, s.dir, fmt.Sprintf("in/%d.xml", day), drop.R151(day, "1000"))
}

func (s site) stat(name string) os.FileInfo {
	s.Helper()
	info, err := os.Stat(filepath.Join(s.dir, name))
	s.check(err)
	return info
}

func TestAReaderNeverStopsTheNightAndAWriterIsNamed(t *testing.T) {
	slow(t)
	s := builtSite(t)
	s.putDay(1)
	s.expect(0, "Landed 1", "run", "in")
	reader := s.notebook("flux.duckdb", "?access_mode=read_only")
	s.putDay(2)
	s.expect(0, "Landed 1", "run", "in")
	s.rows("select count(*) from flux_r151", "2")
	if n := s.count(reader, "flux_enedis.flux_r151"); n != 1 {
		t.Errorf("the reader has %d rows, and should keep its snapshot", n)
	}
	s.check(reader.Close())

	writer := s.notebook("flux.duckdb", "")
	s.expect(5, fmt.Sprintf(`(?s)waiting up to 1s.*flux.duckdb is held by .*PID %d`, os.Getpid()), "run", "in", "--wait", "1s")
	time.AfterFunc(time.Second, func() { _ = writer.Close() })
	s.expect(0, "5 +flux.duckdb is held by", "status")
}

func TestThePublishedCopyChangesOnlyWithItsRows(t *testing.T) {
	slow(t)
	s := builtSite(t)
	drop.Write(t, s.dir, "flux.yaml", []byte("publish: out\nmodels: models\n"))
	drop.Write(t, s.dir, "models/mine.sql", []byte("select count(*) > 0 as has_rows from flux_r151"))
	s.putDay(1)
	s.expect(0, "", "run", "in")
	if folder, file := s.stat("out").Mode().Perm(), s.stat("out/mine.parquet").Mode().Perm(); folder != 0o700 || file != 0o600 {
		t.Errorf("a new folder is %v and its files %v", folder, file)
	}
	tool, indexes := s.notebook("", ""), "'"+filepath.Join(s.dir, "out", "mesures_index.parquet")+"'"
	first, unchanged := s.count(tool, indexes), s.stat("out/mine.parquet")
	s.check(os.Chmod(filepath.Join(s.dir, "out"), 0o750))
	s.putDay(2)
	s.expect(0, "", "run", "in")
	if second := s.count(tool, indexes); first != 1 || second != 2 {
		t.Errorf("an open connection read %d rows, then %d", first, second)
	}
	if now := s.stat("out/mine.parquet"); !os.SameFile(unchanged, now) || now.Mode().Perm() != 0o640 {
		t.Errorf("a file whose rows are the same was replaced, or is %v", now.Mode())
	}
}

func TestABackupIsVerifiedAndTakesNoOldLog(t *testing.T) {
	slow(t)
	s := builtSite(t)
	s.putDay(1)
	s.expect(0, "", "run", "in")
	s.expect(0, "read it back", "backup", "good.duckdb")
	s.expect(2, "database itself", "backup", "flux.duckdb")
	good := s.stat("good.duckdb")

	s.leaveLog("create table flux_user.later as select 1 as n")
	s.check(store.CopyFile(filepath.Join(s.dir, "good.duckdb"), filepath.Join(s.dir, "flux.duckdb")))
	s.expect(0, "set aside", "run", "in")
	s.rows("select count(*) from duckdb_tables() where table_name = 'later'", "0")

	block := strings.Fields(s.query("select block_id from pragma_storage_info('flux_private.part_r151_00001') where column_name = 'content' and block_id >= 0"))[0]
	var number int64
	_, err := fmt.Sscan(block, &number)
	s.check(err)
	file, err := os.OpenFile(filepath.Join(s.dir, "flux.duckdb"), os.O_WRONLY, 0)
	s.check(err)
	_, err = file.WriteAt([]byte("damage"), 3*4096+number*65536+100)
	s.check(err)
	s.check(file.Close())
	s.expect(4, "is damaged", "doctor", "in")
	s.expect(1, "is damaged", "backup", "good.duckdb")
	if !os.SameFile(good, s.stat("good.duckdb")) {
		t.Error("the good backup was replaced")
	}
}

// leaveLog leaves the database as a notebook does that is killed after a statement.
func (s site) leaveLog(statement string) {
	s.check(s.notebook("flux.duckdb", "", "pragma disable_checkpoint_on_shutdown", statement).Close())
	s.stat("flux.duckdb.wal")
}

// stage describes how far a writer has got: the files beside the database, and whether that has been replaced.
func (s site) stage(original os.FileInfo) string {
	paths, _ := filepath.Glob(filepath.Join(s.dir, ".flux-*", "*.duckdb"))
	beside, _ := filepath.Glob(filepath.Join(s.dir, "flux.duckdb.*"))
	stage := fmt.Sprint(os.SameFile(original, s.stat("flux.duckdb")))
	for _, path := range append(paths, beside...) {
		stage += " " + filepath.Base(path)
	}
	return stage
}

// TestAKillAtEachStepOfWorkingAside kills a writer as soon as the folder shows its first
// step, then its second, and so on. All of its work must be there, or none.
func TestAKillAtEachStepOfWorkingAside(t *testing.T) {
	slow(t)
	base := builtSite(t)
	base.putDay(1)
	base.putDay(2)
	base.expect(0, "", "run", "in")
	for name, c := range map[string]struct {
		args     []string
		log      bool
		whenDone string
	}{
		"run beside a reader": {[]string{"run", "in"}, false, "3"},
		"run with a log":      {[]string{"run", "in"}, true, "3"},
		"forget with a log":   {[]string{"forget", "1.xml", "--yes"}, true, "1"},
	} {
		for step, finished := 1, false; !finished; step++ {
			s := site{T: t, dir: t.TempDir()}
			s.check(os.CopyFS(s.dir, os.DirFS(base.dir)))
			s.putDay(3)
			const note = "create table flux_user.notes as select 1 as n"
			holder := s.notebook("", "")
			if c.log {
				s.leaveLog(note)
			} else {
				s.check(s.notebook("flux.duckdb", "", note).Close())
				holder = s.notebook("flux.duckdb", "?access_mode=read_only")
			}
			finished = !s.killAt(step, c.args...)
			s.check(holder.Close())
			if got := s.query("select concat(count(*), ' ', (select count(*) from notes)) from flux_r151"); got != c.whenDone+" 1\n" && (finished || got != "2 1\n") {
				t.Fatalf("%s, killed at step %d: %s", name, step, got)
			}
			s.expect(0, "", c.args...)
			s.rows("select count(*), (select count(*) from notes) from flux_r151", c.whenDone+",1")
			if left := s.stage(s.stat("flux.duckdb")); left != "true" && c.args[0] == "run" {
				t.Errorf("%s, killed at step %d, leaves %s", name, step, left)
			}
		}
	}
}

func (s site) killAt(step int, args ...string) (killed bool) {
	original, command, ended := s.stat("flux.duckdb"), s.command(args...), make(chan error)
	command.Env = append(command.Env, "TMPDIR="+s.TempDir())
	seen := map[string]bool{s.stage(original): true}
	s.check(command.Start())
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			return err != nil && command.ProcessState.ExitCode() == -1
		case <-time.After(200 * time.Microsecond):
			if seen[s.stage(original)] = true; len(seen) > step {
				_ = command.Process.Kill()
			}
		}
	}
}

func TestALogThatWasTakenInIsNotReplayed(t *testing.T) {
	slow(t)
	s := builtSite(t)
	s.putDay(1)
	s.expect(0, "", "run", "in")
	s.check(s.notebook("flux.duckdb", "", "create table flux_user.notes (n integer)").Close())
	s.leaveLog("insert into flux_user.notes values (1)")
	log, err := os.ReadFile(filepath.Join(s.dir, "flux.duckdb.wal"))
	s.check(err)
	s.expect(0, "", "run", "in")
	drop.Write(t, s.dir, "flux.duckdb.wal", log) // as after a kill between the renaming and its removal
	s.rows("select count(*) from notes", "1")
}

func TestAFileThatMadeWayForNothingComesBack(t *testing.T) {
	slow(t)
	s := site{T: t, dir: t.TempDir()}
	s.putDay(1)
	s.expect(0, "Landed 1", "land", "in")
	s.check(os.Rename(filepath.Join(s.dir, "flux.duckdb"), filepath.Join(s.dir, "flux.duckdb.replaced-1")))
	s.expect(0, "1 already landed", "land", "in")
}
