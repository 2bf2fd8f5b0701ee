package unattended

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"flux/internal/settings"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestADropIsToldOnceItStopsGrowing(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)) }
	must(t, os.Mkdir(filepath.Join(dir, "done"), 0o700))
	d := newDrop(settings.Source{URL: dir, ArchiveTo: filepath.Join(dir, "done")}, &settings.Settings{DB: filepath.Join(dir, "my.db")})
	expect := func(when string, want ...bool) {
		t.Helper()
		for i := range want {
			if d.settled() != want[i] {
				t.Errorf("%s, look %d: want %v", when, i+1, want[i])
			}
		}
	}
	write("my.db", "x")
	expect("the database changed", false, false)
	write("a.csv", "a")
	expect("a file appeared", false)
	expect("its writer paused in a line", false, false, false)
	write("a.csv", "ab\n")
	expect("it grew", false, true, false)
	must(t, os.Rename(filepath.Join(dir, "a.csv"), filepath.Join(dir, "done", "a.csv")))
	expect("it was archived", false, false)
	must(t, os.Rename(filepath.Join(dir, "done", "a.csv"), filepath.Join(dir, "a.csv")))
	expect("it came back", false, true)
	write("b.csv", "b")
	expect("a file never ends its line", append(make([]bool, unfinished+1), true)...)
	write("c.zip", "c")
	for i, want := range []bool{false, true, false} {
		write("download.zip", strings.Repeat("x", i+1))
		expect("another file grows", want)
	}
	if !slices.Equal(d.growing, []string{filepath.Join(dir, "download.zip")}) {
		t.Errorf("held back %q", d.growing)
	}
	must(t, os.RemoveAll(dir))
	expect("the folder is gone", false, true, false)
}

func TestEverySourceHasSomethingThatRunsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("SFTP__URL", "")
	must(t, os.WriteFile("flux.yaml", []byte(`
sources:
  enedis: sftp://me@example.com/
  other: sftp://me@other.example.com/
  erp: exports
families:
  nightly:
    source: enedis
    schedule: "30 6 * * *"
  sales:
    source: erp
    schedule: "0 0 1 * *"
    datasets:
      ventes: ventes*.csv
`), 0o600))
	s, err := settings.Load(settings.Flags{})
	must(t, err)
	for args, want := range map[string][]string{
		"":       {"start   01-15 12:00", "schedule enedis  01-16 05:30", "schedule erp ventes 01-31 23:00", "schedule other  01-15 13:00", "drop erp  01-01 00:00"},
		"enedis": {"start enedis  01-15 12:00", "schedule enedis  01-16 05:30"},
	} {
		tasks, err := plan(s, strings.Fields(args), time.Date(2025, 1, 15, 12, 0, 0, 0, time.UTC))
		must(t, err)
		var got []string
		for _, task := range tasks {
			got = append(got, strings.Join([]string{task.Trigger, strings.Join(task.Sources, ","), strings.Join(task.Flux, ","), task.due.UTC().Format("01-02 15:04")}, " "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("watching %q: got %q, want %q", args, got, want)
		}
	}
}
