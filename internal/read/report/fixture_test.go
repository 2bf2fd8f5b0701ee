package report

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"flux/internal/catalog"
	"flux/internal/demo"
	"flux/internal/dev/dbtest"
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

// fixture is one database, which the tests fill in turn.
type fixture struct {
	db    *store.DB
	known audit.Options
}

func newFixture(t *testing.T) fixture {
	path := filepath.Join(t.TempDir(), "flux.duckdb")
	check(t, dbtest.WriteEmpty(path))
	db, err := store.Open(t.Context(), store.Options{Path: path, Library: linearize.Options{}.Define})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	f := fixture{db, audit.Options{Catalog: catalog.Builtin(), Models: map[string]string{}}}
	models, err := linearize.Models(nil)
	check(t, err)
	for _, model := range models {
		f.known.Models[model.Name] = model.SQL
	}
	return f
}

// run lands and linearizes a folder, after adding some files to it.
func (f fixture) run(t *testing.T, dir string, files map[string]string) {
	for name, content := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	_, err := lander.Land(t.Context(), f.db, lander.Options{Sources: []settings.Source{{Name: "drop", URL: dir, Keys: demo.Keys()}}})
	check(t, err)
	_, err = linearize.Run(t.Context(), f.db, linearize.Options{})
	check(t, err)
}

func (f fixture) exec(t *testing.T, statement string, args ...any) {
	_, err := f.db.ExecContext(t.Context(), statement, args...)
	check(t, err)
}

func (f fixture) page(t *testing.T, scope Scope) string {
	t.Helper()
	var page strings.Builder
	check(t, Write(t.Context(), f.db, f.known, scope, &page))
	return page.String()
}

var plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ")

// textOf returns what a page says, with a bar after each cell and each label.
func textOf(page string) string {
	page = regexp.MustCompile(`</t[dh]>|</dt>`).ReplaceAllString(page, "|")
	return plainSpaces.Replace(html.UnescapeString(regexp.MustCompile(`(?s)<style>.*</style>|<[^>]*>`).ReplaceAllString(page, "")))
}

func wantAll(t *testing.T, page string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if text := textOf(page); !strings.Contains(text, piece) {
			t.Errorf("the page lacks %q:\n%s", piece, regexp.MustCompile(`(?m)^.*[|].*$`).FindAllString(text, 40))
		}
	}
}

func wantNone(t *testing.T, page, pattern string) {
	t.Helper()
	if found := regexp.MustCompile(pattern).FindString(textOf(page)); found != "" {
		t.Errorf("the page has %q", found)
	}
}

func wantSections(t *testing.T, page, want string) {
	t.Helper()
	var ids []string
	for _, match := range regexp.MustCompile(`<section id="(\w+)"`).FindAllStringSubmatch(page, -1) {
		ids = append(ids, match[1])
	}
	if got := strings.Join(ids, " "); got != want {
		t.Errorf("the sections are %q, want %q", got, want)
	}
}

func paris(year int, month time.Month, day int) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, catalog.Paris())
}

// dailyFile is a download of the same energy on each day.
func dailyFile(pdl string, days span, kwh int) string {
	text := "Identifiant PRM;Date de début;Date de fin;Grandeur physique;Grandeur métier;Etape métier;Unité;Mode de calcul;Pas;Date;Valeur\n"
	for day := days.from; day.Before(days.to); day = day.AddDate(0, 0, 1) {
		text += fmt.Sprintf("%s;%s;%s;EA;CONS;BRUT;Wh;DIFF.INDEX;P1D;%s;%d\n",
			pdl, days.from.Format(time.DateTime), days.to.Format(time.DateTime), day.Format(time.DateOnly), kwh*1000)
	}
	return text
}

// curveFile is a download of half hours in a row.
func curveFile(pdl string, from time.Time, watts ...int) string {
	var points []string
	for i, value := range watts {
		end := from.Add(time.Duration(i+1) * 30 * time.Minute).Format(time.DateTime)
		points = append(points, fmt.Sprintf(`{"value": "%d", "date": %q, "interval_length": "PT30M"}`, value, end))
	}
	return fmt.Sprintf(`{"meter_reading": {"usage_point_id": %q, "quality": "BRUT", "interval_reading": [%s],
		"reading_type": {"unit": "W", "measurement_kind": "power", "aggregate": "average"}}}`, pdl, strings.Join(points, ","))
}

// peaksFile is a download of the peaks of days in a row.
func peaksFile(pdl string, from time.Time, watts ...int) string {
	text := "Identifiant PRM;Type de donnees;Date de debut;Date de fin;Grandeur physique;Grandeur metier;Etape metier;Unite\n" +
		pdl + ";Puissance maximale quotidienne;;;Puissance maximale atteinte;Consommation;Comptage Brut;W\nHorodate;Valeur\n"
	for i, value := range watts {
		text += fmt.Sprintf("%s;%d\n", from.AddDate(0, 0, i).Add(11*time.Hour).Format(time.RFC3339), value)
	}
	return text
}

// addGoldenInput adds the input of a golden case to files, with its meters renumbered from 0955 to another prefix.
func addGoldenInput(t *testing.T, files map[string]string, name, prefix string) {
	paths, err := filepath.Glob(filepath.Join("..", "..", "..", "testdata", "golden", name, "input", "*"))
	check(t, err)
	for i, path := range paths {
		content, err := os.ReadFile(path)
		check(t, err)
		files[fmt.Sprint(name, i, filepath.Ext(path))] = strings.ReplaceAll(string(content), "09550000", prefix+"0000")
	}
}
