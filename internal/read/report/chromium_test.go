package report

import (
	"context"
	"encoding/json"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// view is what testdata/inspect.html saw of a page.
type view struct {
	Marks    map[string]int // coloured shapes with an area, by section
	Problems []string
}

func inChromium(t *testing.T, portfolio, meter, customer string) (seen []view) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("FLUX_TEST_TOOLS") != "required" {
		t.Skip("Chromium is not installed")
	}
	check(t, err)
	inspector, err := os.ReadFile(filepath.Join("testdata", "inspect.html"))
	check(t, err)
	pages := map[string]string{"/": string(inspector), "/portfolio": portfolio, "/meter": meter, "/customer": customer}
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
