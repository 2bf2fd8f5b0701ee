package export

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"flux/internal/output"
	"flux/internal/read/query"
	"flux/internal/store"
)

// awkward holds what spreadsheets are known to damage.
const awkward = `from (values
	('01234567890123', date '2026-03-01', timestamptz '2026-10-25 00:30:00+00', -1234.50::decimal(18,2), 12345678901234567, '=1+1', true),
	('09000000000002', date '1899-01-01', timestamptz '2026-10-25 01:30:00+00', null, 123456789012, 'é;"_x0041_', false)
) t(pdl, jour, instant, montant, n, libelle, ok)`

func write(t *testing.T, text, name string, french bool) (*store.DB, string, error) {
	t.Helper()
	dir := t.TempDir()
	db, err := store.Open(t.Context(), store.Options{Path: filepath.Join(dir, "flux.duckdb")})
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	selected, err := query.Parse(t.Context(), db, text)
	check(t, err)
	target, err := NewTarget(filepath.Join(dir, name), french)
	check(t, err)
	_, err = target.Write(t.Context(), db, selected)
	return db, target.path, err
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func TestFrenchCSV(t *testing.T) {
	_, path, err := write(t, awkward, "out.csv", true)
	check(t, err)
	want := "\ufeffpdl;jour;instant;montant;n;libelle;ok;instant_utc_offset_h\r\n" +
		"01234567890123;01/03/2026;25/10/2026 02:30:00;-1234,50;12345678901234567;'=1+1;VRAI;2\r\n" +
		"09000000000002;1899-01-01;25/10/2026 02:30:00;;123456789012;\"é;\"\"_x0041_\";FAUX;1\r\n"
	if got := read(t, path); got != want {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
}

func TestParquetKeepsSumsExact(t *testing.T) {
	db, path, err := write(t, "select sum(n) + 2 as total from ("+awkward+")", "out.parquet", false)
	check(t, err)
	var total string
	check(t, db.QueryRow("select total::varchar from read_parquet(?)", path).Scan(&total))
	if total != "12345802358023581" {
		t.Errorf("total %s", total)
	}
}

func TestLibreOfficeReadsTheWorkbook(t *testing.T) {
	if testing.Short() {
		t.Skip("starts LibreOffice")
	}
	soffice, err := exec.LookPath("soffice")
	if err != nil && os.Getenv("FLUX_TEST_TOOLS") != "required" {
		t.Skip("LibreOffice is not installed")
	}
	check(t, err)
	_, path, err := write(t, awkward, "out.xlsx", false)
	check(t, err)
	dir := filepath.Dir(path)
	convert := func(filter string) {
		command := exec.CommandContext(t.Context(), soffice, "-env:UserInstallation=file:///"+strings.TrimPrefix(filepath.ToSlash(dir), "/")+"/profile",
			"--headless", "--convert-to", filter, "--outdir", dir, path)
		command.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}

	// Cells as shown, with quotes around those that are text and no others.
	convert("csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,true")
	const want = `"pdl","jour","instant","montant","n","libelle","ok","instant_utc_offset_h"
"01234567890123",01/03/2026,25/10/2026 02:30:00,-1234.50,"12345678901234567","=1+1",TRUE,2
"09000000000002","1899-01-01",25/10/2026 02:30:00,,123456789012,"é;""_x0041_",FALSE,1
`
	if got := strings.ReplaceAll(read(t, filepath.Join(dir, "out.csv")), "\r", ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	convert("fods")
	if got := read(t, filepath.Join(dir, "out.fods")); !strings.Contains(got, `export.A1:export.H3" table:display-filter-buttons="true"`) || strings.Contains(got, `table:formula="of:=1+1`) {
		t.Error("want a filter over A1:H3, and no formula")
	}
}

func TestRowsGoOnToFurtherSheets(t *testing.T) {
	var file bytes.Buffer
	book := newWorkbook(&file, t.TempDir())
	check(t, book.begin("releves", []output.Column{{Name: "n", Type: "BIGINT", Kind: output.Number}}))
	defer book.release()
	book.sheetRows = 3
	for n := range int64(5) {
		check(t, book.Write([]any{n}))
	}
	check(t, book.Close())

	back, err := excelize.OpenReader(&file)
	check(t, err)
	var got []string
	for _, sheet := range back.GetSheetList() {
		rows, err := back.GetRows(sheet)
		check(t, err)
		got = append(got, sheet+":"+strings.Join(slices.Concat(rows...), ","))
		if panes, err := back.GetPanes(sheet); err != nil || !panes.Freeze || panes.YSplit != 1 {
			t.Errorf("the header of %s is not frozen: %v", sheet, err)
		}
	}
	if want := []string{"releves:n,0,1", "releves_2:n,2,3", "releves_3:n,4"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestLongestCell(t *testing.T) {
	_, path, err := write(t, "select repeat('é', 32767) as a", "out.xlsx", false)
	check(t, err)
	back, err := excelize.OpenFile(path)
	check(t, err)
	if text, err := back.GetCellValue("export", "A2"); err != nil || text != strings.Repeat("é", 32767) {
		t.Errorf("%d bytes came back: %v", len(text), err)
	}
	_, path, err = write(t, "select repeat('é', 32768) as a", "out.xlsx", false)
	if _, missing := os.Stat(path); err == nil || !strings.Contains(err.Error(), "row 1, column a") || missing == nil {
		t.Errorf("a longer text must be refused and leave no file: %v", err)
	}
}
