package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"flux/internal/catalog"
	"flux/internal/demo"
	"flux/internal/dev/dbtest"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

// TestTablesDependOnlyOnWhatWasDelivered lands the same archives at once, and
// then shuffled into batches with a linearize after each.
func TestTablesDependOnlyOnWhatWasDelivered(t *testing.T) {
	slow(t)
	archives := deliveries(t)
	reference := openDatabase(t)
	landAndLinearize(t, reference, archives, nil)
	want := tableRows(t, reference, published)
	for _, table := range []string{"flux_r64", "flux_r151", "flux_c15", "flux_r15", "flux_f15_detail", "flux_affaires", "courbes", "consommations", "anomalies"} {
		if len(want[table]) == 0 {
			t.Errorf("%s is empty, so nothing is shown about it", table)
		}
	}

	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random, db := rand.New(rand.NewPCG(seed, 0)), openDatabase(t)
			batches := make([][]string, 2+seed)
			for _, i := range random.Perm(len(archives)) {
				for range 1 + random.IntN(5)/4 { // one in five is met twice
					batch := random.IntN(len(batches))
					batches[batch] = append(batches[batch], archives[i])
				}
			}
			for i, batch := range batches {
				var only []string
				if i == 1 && i < len(batches)-1 {
					only = []string{"R64"} // leaves the other tables to catch up later
				}
				landAndLinearize(t, db, batch, only)
			}
			sameRows(t, "in batches", tableRows(t, db, published), want)
			if seed == 0 {
				incremental := tableRows(t, db, stored)
				report, err := linearize.Run(t.Context(), db, linearize.Options{Full: true})
				must(t, err, report.Err())
				sameRows(t, "--full", tableRows(t, db, stored), incremental)
			}
		})
	}
}

// deliveries returns the paths of a small drop. A fifth of its archives come
// again under a later name, and another fifth come again with other figures.
func deliveries(t *testing.T) []string {
	dir := t.TempDir()
	must(t, demo.WriteDrop(t.Context(), dir, demo.Options{Meters: 8, Days: 35, PerDocument: 6}))
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.zip"))
	must(t, err)
	year := regexp.MustCompile(`_2024(\d{10}\.zip)$`)
	for i, path := range slices.Clone(paths) {
		if i%5 > 1 {
			continue
		}
		content, err := os.ReadFile(path)
		must(t, err)
		if i%5 == 1 {
			content = corrected(t, content)
		}
		later := year.ReplaceAllString(path, "_2025$1")
		must(t, os.WriteFile(later, content, 0o600))
		paths = append(paths, later)
	}
	return paths
}

func corrected(t *testing.T, sealed []byte) []byte {
	lastDigit := regexp.MustCompile(`("v": "?\d*|<Valeur>\d*|<Puissance_Souscrite>\d*|<Montant_HT>-?\d*)\d`)
	original, err := demo.Open(sealed)
	must(t, err)
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for _, member := range original.File {
		content, err := fs.ReadFile(original, member.Name)
		must(t, err)
		file, err := w.Create(member.Name)
		must(t, err)
		_, err = file.Write(lastDigit.ReplaceAll(content, []byte("${1}7")))
		must(t, err)
	}
	must(t, w.Close())
	return zipped.Bytes()
}

func openDatabase(t *testing.T) *store.DB {
	path := filepath.Join(t.TempDir(), "flux.duckdb")
	must(t, dbtest.WriteEmpty(path))
	db, err := store.Open(t.Context(), store.Options{Path: path})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// landAndLinearize lands archives from a folder of their own.
func landAndLinearize(t *testing.T, db *store.DB, archives, selection []string) {
	dir := t.TempDir()
	for _, path := range archives {
		content, err := os.ReadFile(path)
		must(t, err, os.WriteFile(filepath.Join(dir, filepath.Base(path)), content, 0o600))
	}
	source := settings.Source{Name: dir, URL: dir, Keys: demo.Keys(), Concurrency: 2}
	landed, err := lander.Land(t.Context(), db, lander.Options{Sources: []settings.Source{source}, Catalog: catalog.Builtin()})
	must(t, err, landed.Err())
	built, err := linearize.Run(t.Context(), db, linearize.Options{Select: selection})
	must(t, err, built.Err())
}

// What users see, and what it is all computed from.
const (
	published = "table_schema = 'flux_enedis'"
	stored    = "table_schema in ('flux_enedis', 'flux_staging') and table_type = 'BASE TABLE'"
)

// tableRows returns the sorted rows of some tables and views.
func tableRows(t *testing.T, db *store.DB, which string) map[string][]string {
	names, err := store.Column[string](t.Context(), db, "select table_name from information_schema.tables where "+which)
	must(t, err)
	tables := map[string][]string{}
	for _, name := range names {
		tables[name], err = store.Column[string](t.Context(), db, "select whole_row::varchar from "+store.Ident(name)+" as whole_row")
		must(t, err)
		slices.Sort(tables[name])
	}
	return tables
}

func sameRows(t *testing.T, how string, got, want map[string][]string) {
	for _, name := range slices.Sorted(maps.Keys(want)) {
		rows, wanted := append(got[name], "(no more rows)"), append(slices.Clip(want[name]), "(no more rows)")
		for i := range min(len(rows), len(wanted)) {
			if rows[i] != wanted[i] {
				t.Errorf("%s, %s: first difference\n got %s\nwant %s", name, how, rows[i], wanted[i])
				break
			}
		}
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}
