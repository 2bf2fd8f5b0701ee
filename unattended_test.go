package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"flux/internal/catalog"
	"flux/internal/dev/dbtest"
)

// site is a folder in which the real command runs, with no variable of the user's.
type site struct {
	*testing.T
	dir, odre string
}

// builtSite starts with empty tables, for a test that is not about a first run.
func builtSite(t *testing.T) site {
	s := site{T: t, dir: t.TempDir()}
	s.check(dbtest.WriteEmpty(filepath.Join(s.dir, "flux.duckdb")))
	return s
}

func (s site) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.Context(), 3*time.Minute) // only so that a hang ends
	s.Cleanup(cancel)
	command := exec.CommandContext(ctx, "flux", args...)
	command.Dir, command.Env = s.dir, []string{"ECO2MIX__URL=" + s.odre}
	for _, name := range []string{"PATH", "TMPDIR", "TMP", "SYSTEMROOT", "GOCOVERDIR"} {
		command.Env = append(command.Env, name+"="+os.Getenv(name))
	}
	return command
}

func (s site) expect(code int, pattern string, args ...string) {
	s.Helper()
	command := s.command(args...)
	out, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != code || !regexp.MustCompile(pattern).Match(out) {
		s.Fatalf("flux %q: exit code %d, want %d and %q in:\n%s", args, got, code, pattern, out)
	}
}

func (s site) rows(query, want string) {
	s.Helper()
	out, err := s.command("query", query, "--format", "csv").Output()
	if _, got, _ := strings.Cut(string(out), "\n"); err != nil || got != want+"\n" {
		s.Fatalf("%s: got %q (%v), want %q", query, got, err, want)
	}
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// odre stands in for the export API, with its known traps. It has 48 local slots
// a day for each region, whatever the clock does, and only as consolidated data.
type odre struct {
	sync.Mutex
	regions []string
	power   int
	broken  string // the day whose export stops halfway
}

func (o *odre) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.Lock()
	defer o.Unlock()
	bounds := regexp.MustCompile(`^date_heure >= date'(.+)' and date_heure < date'(.+)'$`).FindStringSubmatch(r.FormValue("where"))
	if bounds == nil || r.FormValue("select") != "" {
		http.Error(w, `{"error_code": "IncompatibleTypesInComparisonFilter"}`, http.StatusBadRequest)
		return
	}
	from, _ := time.Parse(time.RFC3339, bounds[1])
	to, _ := time.Parse(time.RFC3339, bounds[2])
	year, month, day := from.In(catalog.Paris()).Date()
	var rows []string
	for slot := range 96 {
		at := time.Date(year, month, day, 0, 30*slot, 0, 0, catalog.Paris())
		for _, region := range o.regions {
			if at.Before(to) && r.URL.Path == "/api/explore/v2.1/catalog/datasets/eco2mix-regional-cons-def/exports/json" {
				rows = append(rows, fmt.Sprintf(`{"code_insee_region": %q, "heure": "%02d:%02d", "date_heure": %q, "consommation": %d,
					"eolien": "12", "nucleaire": "ND", "solaire": "-", "pompage": "", "tco_eolien": 0.5, "column_30": null}`,
					region, slot/2, slot%2*30, at.UTC().Format(time.RFC3339), o.power))
			}
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	body := "[" + strings.Join(rows, ",") + "]"
	if from.In(catalog.Paris()).Format(time.DateOnly) == o.broken && len(rows) > 0 {
		body = body[:len(body)/2] + "Streaming interrupted due to the following error"
	}
	_, _ = io.WriteString(w, body)
}

func (o *odre) set(power int, broken string, regions ...string) {
	o.Lock()
	defer o.Unlock()
	o.power, o.broken, o.regions = power, broken, regions
}

func TestEco2mixPartialDayIsAskedForAgain(t *testing.T) {
	slow(t)
	var halfHours atomic.Int32 // that the real-time dataset has of any day
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		from, _ := time.Parse(time.RFC3339, strings.Split(r.FormValue("where"), "'")[1])
		var rows []string
		for slot := range halfHours.Load() {
			at := from.Add(time.Duration(slot) * 30 * time.Minute)
			if strings.Contains(r.URL.Path, "regional-tr") {
				rows = append(rows, fmt.Sprintf(`{"code_insee_region": "11", "date_heure": %q, "consommation": 1}`, at.Format(time.RFC3339)))
			}
		}
		_, _ = io.WriteString(w, "["+strings.Join(rows, ",")+"]")
	}))
	defer server.Close()
	s := builtSite(t)
	s.odre = server.URL
	day := time.Now().In(catalog.Paris()).AddDate(0, 0, -2).Format(time.DateOnly)

	halfHours.Store(10)
	s.expect(0, "", "run", "eco2mix", "--day", day)
	halfHours.Store(46) // which the shortest day has
	s.expect(0, "", "run", "eco2mix")
	s.rows("select count(*) from flux_eco2mix where date = '"+day+"'", "46")
}

func TestEco2mixDaysAreReplacedWhole(t *testing.T) {
	slow(t)
	service := &odre{}
	server := httptest.NewServer(service)
	defer server.Close()
	s := builtSite(t)
	s.odre = server.URL
	const days = "select date, count(*), max(consommation) from flux_eco2mix group by all order by all"

	service.set(100, "2023-03-25", "11", "53")
	s.expect(3, "2023-03-25.*Streaming interrupted", "run", "eco2mix", "--since", "2023-03-24", "--until", "2023-03-27")
	s.expect(0, "", "run", "eco2mix", "--day", "2023-10-29")
	s.rows(days, "2023-03-24,96,100\n2023-03-26,92,100\n2023-10-29,96,100")
	s.rows("select distinct eolien + 1, nucleaire, solaire, pompage, tco_eolien from flux_eco2mix", "13,,,,0.5")

	service.set(200, "", "11")
	s.expect(0, "", "run", "eco2mix", "--day", "2023-03-24")
	service.set(300, "")
	s.expect(3, "empty", "run", "eco2mix", "--day", "2023-03-24")
	s.rows(days, "2023-03-24,96,100\n2023-03-26,92,100\n2023-10-29,96,100") // a partial reply leaves a fuller day
	service.set(200, "", "11", "53")
	s.expect(0, "", "run", "eco2mix", "--day", "2023-03-24")
	s.rows(days, "2023-03-24,96,200\n2023-03-26,92,100\n2023-10-29,96,100")

	service.set(100, "", "11", "53") // byte for byte the first reply
	s.expect(0, "", "run", "eco2mix", "--day", "2023-03-24")
	s.rows(days, "2023-03-24,96,100\n2023-03-26,92,100\n2023-10-29,96,100")
}

func TestWatchRunsUntilItIsStopped(t *testing.T) {
	slow(t)
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	posted := make(chan string, 100)
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posted <- string(body)
	}))
	defer webhook.Close()
	s := builtSite(t)
	s.odre = webhook.URL
	write := func(name, content string) { s.check(os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600)) }
	s.check(os.Mkdir(filepath.Join(s.dir, "drop"), 0o700))
	write("flux.yaml", "webhook: "+webhook.URL+`
sources:
  erp: drop
families:
  often:
    schedule: "@every 3s"
    datasets:
      prix:
        files: prix_*.csv
        columns: {eur: integer}
`)
	watch := s.command("run", "--watch")
	stdout, err := watch.StdoutPipe()
	s.check(err)
	s.check(watch.Start())
	log := bufio.NewScanner(stdout)
	await := func(trigger string) {
		t.Helper()
		for run := (struct{ Trigger string }{}); run.Trigger != trigger; s.check(json.Unmarshal(log.Bytes(), &run)) {
			if !log.Scan() {
				t.Fatalf("the log ended before a run by %s", trigger)
			}
		}
	}

	await("start")
	write("drop/prix_1.csv", "eur\n5\n")
	await("drop")
	await("schedule")
	s.rows("select sum(eur) from prix", "5") // the database is free between runs
	write("drop/prix_2.csv", "usd\n6\n")
	await("drop")
	s.check(watch.Process.Signal(syscall.SIGTERM))
	_, _ = io.Copy(io.Discard, stdout)
	s.check(watch.Wait())

	if len(posted) == 0 || !strings.Contains(<-posted, "missing column eur") {
		t.Error("the rejected file was not posted to the webhook")
	}
	s.rows("select count(distinct trigger), sum(documents) from flux_private.runs", "3,1")
}
