package lander_test

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"flux/internal/fault"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
	"flux/lander/electricore"
)

// imported is a row of electricore's, with the member that it was made from.
type imported struct{ table, archive, member, original, content string }

func history() []imported {
	const c15 = "17X_C15_17Y_GRD-F1_0327_0000"
	large := strings.Repeat(`{"idPrm":"`+strings.Repeat("9", 1000)+`"},`, 9000)
	return []imported{
		{"raw_c15", c15 + "1_20240101030000.zip", c15 + "1_00001_00002.xml",
			`<C15><Contrat><Id>é</Id></Contrat><PRM><A>1</A><B/></PRM></C15>`, `{"PRM": [{"B": null, "A": "1"}], "Contrat": [{"Id": "\u00e9"}]}`},
		{"raw_c15", c15 + "1_20240101030000.zip", c15 + "1_00002_00002.xml", `<C15><PRM><A>2</A></PRM></C15>`, `{"PRM": [{"A": "2"}]}`},
		{"raw_c15", c15 + "2_20240102030000.zip", c15 + "2_00001_00001.xml", `<C15><PRM><A>2</A></PRM></C15>`, `{"PRM": [{"A": "2"}]}`},
		{"raw_affaires", "ENEDIS_X13_17Y_00001_20240101030000.zip", "a.xml", `<affaires><affaire id="1"/></affaires>`, `{"affaire": [{"@id": "1"}]}`},
		{"raw_r64", "ENEDIS_R64_P_INDEX_M1_00001_20240101030000.zip", "b.JSON",
			`{"header": {"codeFlux": "R64"}, "mesures": [` + large + `{"v": 1.50}]}`, `{"mesures":[` + large + `{"v":1.5}],"header":{"codeFlux":"R64"}}`},
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func electricoreFile(t *testing.T, rows []imported) string {
	path := filepath.Join(t.TempDir(), "it's electricore.duckdb")
	db, err := sql.Open("duckdb", path)
	must(t, err)
	must(t, store.Exec(t.Context(), db, "create schema flux_raw", "create table flux_raw._dlt_loads (load_id varchar)"))
	for _, row := range rows {
		must(t, store.Exec(t.Context(), db, "create table if not exists flux_raw."+row.table+` (file_name varchar, modification_date timestamptz,
			_source_zip varchar, _flux_type varchar, content json, _dlt_load_id varchar, _dlt_id varchar)`))
		_, err := db.Exec("insert into flux_raw."+row.table+" values (?, '2024-02-01', ?, ?, nullif(?::varchar, ''), '1.2', 'x')",
			row.member, row.archive, strings.ToUpper(row.table[4:]), row.content)
		must(t, err)
	}
	must(t, db.Close())
	return path
}

func dropOf(t *testing.T, rows []imported) []settings.Source {
	dir := t.TempDir()
	for _, first := range rows {
		var buffer bytes.Buffer
		archive := zip.NewWriter(&buffer)
		for _, row := range rows {
			if row.archive == first.archive {
				member, err := archive.Create(row.member)
				must(t, err)
				_, err = member.Write([]byte(row.original))
				must(t, err)
			}
		}
		must(t, archive.Close(), os.WriteFile(filepath.Join(dir, first.archive), buffer.Bytes(), 0o600))
	}
	return []settings.Source{{Name: dir, URL: dir}}
}

func newTarget(t *testing.T) *store.DB {
	db, err := store.Open(t.Context(), store.Options{Path: filepath.Join(t.TempDir(), "flux.duckdb")})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func wantColumn(t *testing.T, db *store.DB, query string, want ...string) {
	t.Helper()
	got, err := store.Column[string](t.Context(), db, query)
	if must(t, err); !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", query, got, want)
	}
}

func TestImportAndLandInAnyOrderStoreEachDocumentOnce(t *testing.T) {
	rows := history()
	path, drop := electricoreFile(t, rows), dropOf(t, rows)
	before, err := os.ReadFile(path)
	must(t, err)

	for _, steps := range []string{"import import land", "land import"} {
		db := newTarget(t)
		for i, step := range strings.Fields(steps) {
			report, err := lander.Report{}, error(nil)
			if step == "import" {
				report, err = electricore.Import(t.Context(), db, path, lander.Options{})
			} else {
				report, err = lander.Land(t.Context(), db, lander.Options{Sources: drop})
			}
			must(t, err, report.Err())
			if i > 0 && step == "import" && (report.Unchanged != 4 || len(report.Flux) > 0) {
				t.Errorf("%s, step %d: %+v", steps, i+1, report)
			}
			wantColumn(t, db, `select concat_ws(' ', flux_type, file_name, entries, published_at) from flux_private.documents order by all`,
				"C15 "+rows[0].member+" 1 2024-01-01 03:00:00+01", "C15 "+rows[1].member+" 1 2024-01-01 03:00:00+01",
				"R64 b.JSON 9001 2024-01-01 03:00:00+01", "X13 a.xml 1 2024-01-01 03:00:00+01")
			wantColumn(t, db, `select concat_ws(' ', (select count(*) from raw_c15), (select count(*) from raw_r64),
				(select count(*) from flux_private.deliveries), (select count(*) from flux_private.archives))`, "2 3 5 4")
		}
	}
	if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
		t.Errorf("electricore's database has changed: %v", err)
	}
}

func TestImportHidesNothingThatLandsLater(t *testing.T) {
	rows := history()[:3]
	db := newTarget(t)
	_, err := electricore.Import(t.Context(), db, electricoreFile(t, rows[1:]), lander.Options{})
	must(t, err)

	// electricore missed one member; another now holds something else; one archive is damaged.
	rows[1].original = `<C15><PRM><A>3</A></PRM></C15>`
	rows[2].original = `<C15><PRM>`
	report, err := lander.Land(t.Context(), db, lander.Options{Sources: dropOf(t, rows)})
	if must(t, err); len(report.Rejected) != 1 {
		t.Errorf("rejected: %+v", report.Rejected)
	}
	wantColumn(t, db, "select content ->> '$.PRM[0].A' from raw_c15 order by all", "1", "2", "3")
}

func TestImportNamesWhatItCannotTake(t *testing.T) {
	rows := history()[:3]
	rows[0].content, rows[2].table = "", "raw_x14"
	db := newTarget(t)
	report, err := electricore.Import(t.Context(), db, electricoreFile(t, rows), lander.Options{})
	must(t, err)
	if err := report.Err(); fault.ExitCode(err) != int(fault.Rejected) || !strings.Contains(err.Error(), rows[0].member) {
		t.Errorf("got %v", err)
	}
	if len(report.Unknown) != 1 || report.Unknown[0].Name != "raw_x14" {
		t.Errorf("unknown: %+v", report.Unknown)
	}
	wantColumn(t, db, "select file_name from raw_c15", rows[1].member)

	if _, err := electricore.Import(t.Context(), db, electricoreFile(t, nil), lander.Options{}); fault.ExitCode(err) != int(fault.Usage) {
		t.Errorf("a database with no raw table: %v", err)
	}
}
