//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"flux/internal/demo"
	drop "flux/internal/dev/droptest"
	"flux/internal/store"
)

// digest sums up the rows of every table, raw and typed, and the ledger.
func (s site) digest() string {
	s.Helper()
	db, err := store.Open(s.Context(), store.Options{Path: filepath.Join(s.dir, "flux.duckdb"), ReadOnly: true})
	s.check(err)
	defer func() { s.check(db.Close()) }()
	tables, err := store.Column[string](s.Context(), db, `select table_schema || '.' || table_name from information_schema.tables
		where table_schema = 'flux_raw' or table_schema in ('flux_enedis', 'flux_staging') and table_type = 'BASE TABLE' order by 1`)
	s.check(err)
	var lines []string
	for _, table := range append(tables, "(select name, status from flux_private.archives)", "(select archive, document_id from flux_private.deliveries)") {
		sum, err := store.Column[string](s.Context(), db, "select concat_ws(' ', count(*), sum(hash(t::varchar))) from "+table+" t")
		s.check(err)
		lines = append(lines, table+" "+sum[0])
	}
	return strings.Join(lines, "\n")
}

// TestRunSurvives stops `flux run` again and again, each time later, then lets
// it finish. Where the blows fall varies; what must come of them does not.
func TestRunSurvives(t *testing.T) {
	slow(t)
	archives := t.TempDir()
	newSite := func(t *testing.T) site {
		s := site{T: t, dir: t.TempDir()}
		drop.Write(t, s.dir, ".env", []byte(demo.Env()+"SFTP__URL='"+archives+"'\n"))
		return s
	}
	undisturbed := newSite(t)
	undisturbed.check(demo.WriteDrop(t.Context(), archives, demo.Options{Meters: 100, Days: 35, Flux: []string{"R64", "R151", "C15", "F15"}}))
	started := time.Now()
	undisturbed.expect(0, "Landed", "run")
	took, want := time.Since(started), undisturbed.digest()

	finish := func(s site) {
		s.expect(0, "", "run")
		if got := s.digest(); got != want {
			s.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
	opens := func(s site) {
		if _, err := os.Stat(filepath.Join(s.dir, "flux.duckdb")); err == nil {
			s.rows("select count(*) from flux_private.archives where status <> 'landed'", "0")
		}
	}
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		t.Run(signal.String(), func(t *testing.T) {
			s := newSite(t)
			stopped := 0
			for delay := took / 32; delay < took; delay = delay * 3 / 2 {
				var out bytes.Buffer
				command := s.command("run")
				command.Env, command.Stderr = append(command.Env, "TMPDIR="+t.TempDir()), &out
				s.check(command.Start())
				timer := time.AfterFunc(delay, func() { _ = command.Process.Signal(signal) })
				err := command.Wait()
				if timer.Stop(); err == nil {
					break
				}
				stopped++
				if code := command.ProcessState.ExitCode(); code != -1 && (code != 1 || !strings.Contains(out.String(), "interrupted")) {
					t.Fatalf("exit code %d: %s", code, &out)
				}
				opens(s)
			}
			if stopped == 0 {
				t.Error("no run was stopped")
			}
			finish(s)
		})
	}

	t.Run("eight threads", func(t *testing.T) {
		s := newSite(t)
		command := s.command("run", "--json", "--memory-limit", "1600MB")
		command.Env = append(command.Env, "GOMAXPROCS=8")
		out, err := command.Output()
		s.check(err)
		if !bytes.Contains(out, []byte(`"threads": 8`)) || s.digest() != want {
			t.Errorf("other rows than on the machine's cores, or other threads than 8: %.2000s", out)
		}
		if kib := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss; runtime.GOOS == "linux" && kib<<10 > 1600e6 {
			t.Errorf("it took %d MiB", kib>>10)
		}
	})

	t.Run("full disk", func(t *testing.T) {
		s := newSite(t)
		info, err := os.Stat(filepath.Join(undisturbed.dir, "flux.duckdb"))
		s.check(err)
		for _, room := range []int64{4096, info.Size() / 8, info.Size() / 4, info.Size() / 2} {
			command := s.command()
			limited := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf(`ulimit -f %d && trap '' XFSZ && exec "$0" run`, room/512), command.Path)
			limited.Dir, limited.Env = command.Dir, command.Env
			out, _ := limited.CombinedOutput()
			if limited.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("hint: ")) {
				t.Fatalf("with %d bytes of room: %v: %s", room, limited.ProcessState, out)
			}
			opens(s)
		}
		finish(s)
	})
}
