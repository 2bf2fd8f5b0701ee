package lander_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"flux/internal/catalog"
	"flux/internal/dataset"
	"flux/internal/dev/booktest"
	"flux/lander"
)

func TestAWorkbookIsReadRightOrRefused(t *testing.T) {
	d := newDepot(t)
	var err error
	d.opts.Catalog, err = catalog.Builtin().With(dataset.Dataset{Name: "sites", Files: "sites_*"}.Entry())
	must(t, err)
	const header = `<row><c t="str"><v>kwh</v></c></row>`
	sound, formula := booktest.Sheet(header+`<row><c><v>1111</v></c></row>`), booktest.Sheet(header+`<row><c><f>1+1</f></c></row>`)
	openDocument := booktest.Parts{"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": "<a><b>1</b></a>"}

	d.put("sites_sound.xlsx", sound.Zip())
	d.put("budget.xlsx", formula.Zip())
	d.put("budget.xlsb", booktest.Parts{"xl/workbook.bin": "\x00"}.Zip())
	rejects := map[string]struct {
		content []byte
		cause   string
	}{
		"sites_altered.xlsx": {bytes.Replace(sound.Zip(), []byte("1111"), []byte("1119"), 1), "fails its checksum"},
		"download.xlsx":      {bytes.Replace(sound.With("xl/media/a.png", "pixels").Zip(), []byte("pixels"), []byte("pixelz"), 1), "fails its checksum"},
		"sites_formula.xlsx": {formula.Zip(), "has no stored result"},
		"sites_calc.ods":     {openDocument.Zip(), "OpenDocument"},
		"sites_calc.zip":     {booktest.Parts{"export.ods": string(openDocument.Zip())}.Zip(), "OpenDocument"},
		"sites_2003.xls":     {[]byte(`<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet/></Workbook>`), "flat XML"},
		"sites_1997.xls":     {[]byte("\xd0\xcf\x11\xe0\x00"), "an old .xls"},
	}
	for name, file := range rejects {
		d.put(name, file.content)
	}
	report, err := lander.Land(t.Context(), d.db, d.opts)
	must(t, err)
	for name, file := range rejects {
		if !slices.ContainsFunc(report.Rejected, func(r lander.Reject) bool { return r.Archive == name && strings.Contains(r.Cause, file.cause) }) {
			t.Errorf("%s is not rejected with %q: %v", name, file.cause, report.Rejected)
		}
	}
	if len(report.Unknown) != 2 {
		t.Errorf("left out %v, want the two budgets", report.Unknown)
	}
	d.want("select file_name from flux_raw.raw_sites", "sites_sound.xlsx")
}
