package report

import (
	"context"
	"encoding/json"
	"errors"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"flux/internal/catalog"
	"flux/internal/demo"
	"flux/internal/fault"
	"flux/internal/read/audit"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantAll(t *testing.T, page string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(page, piece) {
			t.Errorf("the page lacks %q", piece)
		}
	}
}

func TestReport(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a portfolio, and starts Chromium")
	}
	ctx, dir := t.Context(), t.TempDir()
	db, err := store.Open(ctx, store.Options{Path: filepath.Join(dir, "flux.duckdb"), Library: linearize.Options{}.Define})
	check(t, err)
	defer func() { check(t, db.Close()) }()
	_, err = linearize.Run(ctx, db, linearize.Options{})
	check(t, err)

	known := audit.Options{Catalog: catalog.Builtin(), Models: map[string]string{}}
	models, err := linearize.Models(nil)
	check(t, err)
	for _, model := range models {
		known.Models[model.Name] = model.SQL
	}

	var empty strings.Builder
	check(t, Write(ctx, db, known, Scope{}, &empty))
	if n := strings.Count(empty.String(), `class="empty"`); n != 7 || strings.Contains(empty.String(), "<svg") {
		t.Errorf("with no data, %d of the 7 sections say so", n)
	}
	if err := Write(ctx, db, known, Scope{PDL: demo.FirstPDL()}, &empty); fault.ExitCode(err) != int(fault.Usage) {
		t.Errorf("an unknown meter gives %v", err)
	}

	// The tenth R151 is lost and the twentieth is damaged.
	drop := filepath.Join(dir, "drop")
	check(t, demo.WriteDrop(ctx, drop, demo.Options{Meters: 8, Days: 35}))
	r151, err := filepath.Glob(filepath.Join(drop, "*", "*_R151_*"))
	check(t, err)
	check(t, errors.Join(os.Remove(r151[9]), os.Truncate(r151[19], 64)))
	_, err = lander.Land(ctx, db, lander.Options{Sources: []settings.Source{{Name: "drop", URL: drop, Keys: demo.Keys()}}})
	check(t, err)
	_, err = linearize.Run(ctx, db, linearize.Options{})
	check(t, err)
	const markup = `<img src="/leak"><script>alert(1)</script>`
	_, err = db.ExecContext(ctx, "update contrats set formule_tarifaire_acheminement = ?", markup)
	check(t, err)

	var whole, meter strings.Builder
	check(t, Write(ctx, db, known, Scope{}, &whole))
	check(t, Write(ctx, db, known, Scope{PDL: demo.FirstPDL()}, &meter))

	t.Run("shows the gaps", func(t *testing.T) {
		wantAll(t, whole.String(), "00010 has not landed", "1 rejected, 0 landed", "<td>00020</td>")
	})
	t.Run("adds up to the totaliser", func(t *testing.T) {
		var wh float64
		check(t, db.QueryRowContext(ctx, `select (max(valeur) - min(valeur))::double from mesures_index
			where pdl = ? and grille = 'totalisateur' and grandeur_metier = 'CONS' and source = 'flux_R64'`, demo.FirstPDL()).Scan(&wh))
		wantAll(t, meter.String(), "<dt>Consumption measured</dt><dd>"+number(wh/1000, 0)+" kWh</dd>")
	})
	t.Run("shows a contract nothing of the occupant before", func(t *testing.T) {
		// The fourth meter is left on 21 March, and taken on the 27th.
		var page strings.Builder
		check(t, Write(ctx, db, known, Scope{Contract: "700000032", From: time.Date(2026, 3, 1, 0, 0, 0, 0, catalog.Paris())}, &page))
		wantAll(t, page.String(), "From 27 Mar 2026", "<td>27 Mar 2026</td><td>1 Apr 2026</td><td>HP</td>")
		if other := regexp.MustCompile(`700000031|\b(1?\d|2[0-6]) Mar`).FindString(page.String()); other != "" {
			t.Errorf("the page has %q", other)
		}
	})
	t.Run("keeps data as text", func(t *testing.T) {
		wantAll(t, meter.String(), html.EscapeString(markup))
	})
	t.Run("draws in Chromium", func(t *testing.T) {
		seen := inChromium(t, whole.String(), meter.String())
		for i, charts := range [][]string{{"deliveries", "meters", "consumption", "curve"}, {"consumption", "curve", "peaks"}} {
			for _, id := range charts {
				if seen[i].Marks[id] == 0 {
					t.Errorf("page %d: nothing is drawn in #%s", i, id)
				}
			}
			if len(seen[i].Problems) > 0 {
				t.Errorf("page %d: %q", i, seen[i].Problems)
			}
		}
	})
}

// view is what testdata/inspect.html saw of a page.
type view struct {
	Marks    map[string]int // coloured shapes with an area, by section
	Problems []string
}

func inChromium(t *testing.T, portfolio, meter string) (seen []view) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("FLUX_TEST_TOOLS") != "required" {
		t.Skip("Chromium is not installed")
	}
	check(t, err)
	inspector, err := os.ReadFile(filepath.Join("testdata", "inspect.html"))
	check(t, err)
	pages := map[string]string{"/": string(inspector), "/portfolio": portfolio, "/meter": meter}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pages[r.URL.Path] == "" {
			t.Errorf("the page asked for %s", r.URL)
		}
		_, _ = w.Write([]byte(pages[r.URL.Path]))
	}))
	defer server.Close()

	flags := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--user-data-dir=" + t.TempDir(), "--dump-dom"}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, append(flags, server.URL)...).Output()
	check(t, err)
	match := regexp.MustCompile(`<pre>(.+)</pre>`).FindSubmatch(dom)
	if match == nil {
		t.Fatalf("no findings in %s", dom)
	}
	check(t, json.Unmarshal([]byte(html.UnescapeString(string(match[1]))), &seen))
	return seen
}

func TestAxisHasRoundGraduations(t *testing.T) {
	from := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for want, values := range map[string][]float64{
		"0 0.2 0.4 0.6 0.8 1":              nil,
		"0 0.1 0.2 0.3":                    {0.29},
		"0 500 1,000":                      {-60, 999},
		"-5 -4 -3 -2 -1 0":                 {-5},
		"0 2,000 4,000 6,000 8,000 10,000": {8100},
	} {
		var labels []string
		for _, tick := range newChart("", "", from, from.AddDate(0, 1, 0), values).Across {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v: got %s, want %s", values, got, want)
		}
	}
}

func TestCurveBreaksAtAHole(t *testing.T) {
	hour := func(n int) time.Time { return time.Date(2026, 1, 1, n, 0, 0, 0, time.UTC) }
	c := newChart("", "", hour(0), hour(4), []float64{2})
	c.staircase(series{}, []step{{hour(0), hour(1), 2}, {hour(1), hour(2), 1}, {hour(3), hour(4), 0}}, false)
	if got, want := c.Lines[0].Path, "M64 22V22H285V107H506M727 192V192H948"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
