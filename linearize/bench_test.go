package linearize_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"flux/internal/dev/dbtest"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
	"flux/linearize"
)

// bench is a database, and a folder that lands in it.
type bench struct {
	*testing.T
	db   *store.DB
	drop string
}

func newBench(t *testing.T) bench {
	t.Helper()
	return newBenchWithin(t, 0)
}

func newBenchWithin(t *testing.T, memory uint64) bench {
	t.Helper()
	t.Parallel()
	return openBench(t, memory)
}

func openBench(t *testing.T, memory uint64) bench {
	t.Helper()
	path := filepath.Join(t.TempDir(), "flux.duckdb")
	if err := dbtest.WriteEmpty(path); err != nil {
		t.Fatal(err)
	}
	db, err := store.Open(t.Context(), store.Options{Path: path, MemoryLimit: memory, Library: linearize.Options{}.Define})
	if err != nil {
		t.Fatal(err)
	}
	b := bench{t, db, t.TempDir()}
	t.Cleanup(func() { b.must(db.Close()) })
	return b
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// deliver lands an R64, published on a day of February, with a meter's index on a day of January.
func (b bench) deliver(published int, pdl string, day int, wh string) {
	b.Helper()
	document := fmt.Sprintf(`{"header": {"codeFlux": "R64"}, "mesures": [{"idPrm": %s, "contexte": [{"typeReleve": "AQ", "grandeur": [{
		"grandeurMetier": "CONS", "grandeurPhysique": "EA", "unite": "Wh", "calendrier": [{"idCalendrier": "DI000001", "classeTemporelle": [
		{"idClasseTemporelle": "BASE", "valeur": [{"d": "2025-01-%02d 00:00:00", "v": %s, "iv": 0}]}]}]}]}]}]}`, pdl, day, wh)
	name := fmt.Sprintf("ENEDIS_R64_P_INDEX_M_00001_202502%02d000000.json", published)
	b.must(os.WriteFile(filepath.Join(b.drop, name), []byte(document), 0o600))
	report, err := lander.Land(b.Context(), b.db, lander.Options{Sources: []settings.Source{{URL: b.drop, Concurrency: 1}}})
	b.must(err)
	b.must(report.Err())
}

func (b bench) run(opts linearize.Options) linearize.Report {
	b.Helper()
	report, err := linearize.Run(b.Context(), b.db, opts)
	b.must(err)
	return report
}

// lines returns a query's rows in order, each as its values with spaces between.
func (b bench) lines(query string) []string {
	b.Helper()
	b.must(b.db.DefineFor(b.Context(), query))
	got, err := store.Column[string](b.Context(), b.db, "select concat_ws(' ', *columns(*)) as line from ("+query+") order by line")
	b.must(err)
	return got
}

func (b bench) expect(query string, want ...string) {
	b.Helper()
	if got := b.lines(query); !slices.Equal(got, want) {
		b.Errorf("%s\n got %q\nwant %q", query, got, want)
	}
}

func models(nameThenSQL ...string) linearize.Options {
	var opts linearize.Options
	for pair := range slices.Chunk(nameThenSQL, 2) {
		opts.User = append(opts.User, linearize.File{Path: "models/" + pair[0] + ".sql", SQL: pair[1]})
	}
	return opts
}

func written(report linearize.Report, name string) string {
	for _, table := range report.Tables {
		if table.Name == name {
			return fmt.Sprintf("%d of %d, rebuilt %t", table.Written, table.Rows, table.Rebuilt)
		}
	}
	return "untouched"
}
