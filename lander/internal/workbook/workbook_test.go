package workbook

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zip"

	"flux/internal/dev/booktest"
	"flux/internal/fault"
	"flux/lander/internal/spool"
)

func archiveOf(t *testing.T, parts booktest.Parts) *zip.Reader {
	t.Helper()
	file := parts.Zip()
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// read returns the sheet S as CSV, without its quotes.
func read(t *testing.T, parts booktest.Parts) (string, error) {
	t.Helper()
	book, err := Open(archiveOf(t, parts))
	if err != nil {
		return "", err
	}
	defer book.Close()
	stream := book.CSV(Part{Sheet: "S"})
	text, err := io.ReadAll(stream)
	err = errors.Join(err, stream.Close(), book.CheckComputed(Part{Sheet: "S"}))
	return strings.ReplaceAll(string(text), `"`, ""), err
}

func bookWith(properties string, parts booktest.Parts) booktest.Parts {
	return parts.With("xl/workbook.xml", strings.Replace(parts["xl/workbook.xml"], "<sheets>", properties+"<sheets>", 1))
}

func formatted(stored, code string) booktest.Parts {
	return booktest.Sheet(`<row><c s="1"><v>`+stored+`</v></c></row>`).With("xl/styles.xml", `<styleSheet>
		<numFmts><numFmt numFmtId="164" formatCode="`+html.EscapeString(code)+`"/></numFmts>
		<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`)
}

func TestANumberIsReadWhateverItsSpellingAndFormat(t *testing.T) {
	// Day 45658 is 1 January 2025.
	for _, c := range []struct{ stored, code, want string }{
		{"250.0", "General", "250"},
		{"1.2345678901234E13", "General", "12345678901234"},
		{"1234567890123456", "0", "1234567890123456"},
		{"524288.69999999995", "#,##0.00", "524288.7"},
		{"0.30000000000000004", "0%", "0.3"},
		{"-2.5E-3", "0.00E+00", "-0.0025"},
		{"9.900000000042E12", "00000000000000", "09900000000042"},
		{"6100.0", "[$-40C]00000;@", "06100"},
		{"612345678", `0#" "##" "##" "##" "##`, "0612345678"},
		{"1.5", "000", "1.5"},
		{"45658", "#,##0 USD", "45658"},
		{"45658", "0.0 days", "45658"},
		{"45658", `General\ "d"`, "45658"},
		{"45658", `_-* #,##0.00\ [$MAD]_-;[Red]-0`, "45658"},
		{"45660", "mmmm", "2025-01-03"},
		{"45660", "m/d/yy;@", "2025-01-03"},
		{"45660.75", "hh:mm", "2025-01-03 18:00:00"},
		{"45660.75", "yyyy-mm-dd hh:mm:ss.000", "2025-01-03 18:00:00"},
		{"45660.020833333", "dd/mm", "2025-01-03 00:30:00"},
		{"45660.999999965", "dd/mm/yyyy", "2025-01-03 23:59:59"},
		{"1", "dd/mm/yyyy", "1900-01-01"},
		{"2958465", "dd/mm/yyyy", "9999-12-31"},
		{"20250103", "dd/mm/yyyy", "20250103"},
		{"0.25", "h:mm AM/PM", "06:00"},
		{"1.5", "[h]:mm:ss", "36:00:00"},
	} {
		if got, err := read(t, formatted(c.stored, c.code)); err != nil || got != c.want+"\n" {
			t.Errorf("%s as %s: got %q, %v; want %s", c.stored, c.code, got, err, c.want)
		}
	}
}

func TestCells(t *testing.T) {
	const texts = `<sst><si><t>a</t></si><si/><si><r><t>b</t></r><r><t>_x005F_x0041_</t></r><rPh><t>c</t></rPh></si></sst>`
	const clock = `<styleSheet><cellXfs><xf numFmtId="20"/></cellXfs></styleSheet>`
	for name, c := range map[string]struct {
		parts booktest.Parts
		want  string
	}{
		"gaps":              {booktest.Sheet(`<row r="2"><c r="B2"><v>1</v></c><c><v>2</v></c><c r="F2"/></row>`), "\n;1;2\n"},
		"shared texts":      {booktest.Sheet(`<row><c t="s"><v>2</v></c><c t="s"><v>1</v></c><c t="s"><v>0</v></c></row>`).With("xl/texts.xml", texts), "b_x0041_;;a\n"},
		"digits in a text":  {booktest.Sheet(`<row><c t="inlineStr"><is><t>1.10</t></is></c></row>`), "1.10\n"},
		"other kinds":       {booktest.Sheet(`<row><c t="b"><v>0</v></c><c t="e"><v>#N/A</v></c><c t="d"><v>2025-01-03T00:00:00</v></c></row>`), "FALSE;#N/A;2025-01-03\n"},
		"computed formulas": {booktest.Sheet(`<row><c t="str"><f>""</f><v/></c><c><f>1-1</f><v>0</v></c></row>`), ";0\n"},
		"a built-in format": {booktest.Sheet(`<row><c><v>45660.5</v></c></row>`).With("xl/styles.xml", clock), "2025-01-03 12:00:00\n"},
		"days from 1904":    {bookWith(`<workbookPr date1904="1"/>`, formatted("366", "d/m/y")), "1905-01-01\n"},
		"a part not opened": {booktest.Sheet(`<row><c><v>1</v></c></row>`).With("xl/theme/theme1.xml", "<<"), "1\n"},
	} {
		if got, err := read(t, c.parts); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestWhatCannotBeReadRightIsRejected(t *testing.T) {
	const row = `<row><c><v>1</v></c></row>`
	sound := booktest.Sheet(row)
	lacking := booktest.Sheet(row)
	delete(lacking, "xl/sheet.xml")
	for want, parts := range map[string]booktest.Parts{
		"xl/sheet.xml: row 2: XML syntax error": booktest.Sheet(row + `<row><c t="str"><v>a & b</v></c></row>`),
		"unexpected EOF":                        sound.With("xl/sheet.xml", "<worksheet><sheetData>"+row),
		"xl/sheet.xml: EOF":                     sound.With("xl/sheet.xml", ""),
		"xl/sheet.xml is missing":               lacking,
		"xl/texts.xml: XML syntax error":        sound.With("xl/texts.xml", "<sst><si><t>a</si></sst>"),
		"xl/styles.xml: XML syntax error":       sound.With("xl/styles.xml", "<styleSheet>"),
		"text is not in the file":               booktest.Sheet(`<row><c t="s"><v>0</v></c></row>`),
		"format is not in the file":             booktest.Sheet(`<row><c s="3"><v>45660</v></c></row>`),
		"comes after row 2":                     booktest.Sheet(`<row r="2"/><row r="1"/>`),
		"column 1 has two values":               booktest.Sheet(`<row><c r="A1"><v>1</v></c><c r="A1"><v>2</v></c></row>`),
		"cell B1 of sheet \"S\" has no stored":  booktest.Sheet(`<row><c/><c><f>2*3</f><v/></c></row>`),
		"cell A2 of sheet \"S\" has no stored":  booktest.Sheet(row + `<row><c t="str"><f>"a"</f></c></row>`),
		"cell A1 of sheet \"S\" has no stored":  bookWith(`<calcPr fullCalcOnLoad="1"/>`, booktest.Sheet(`<row><c><f>2*3</f><v>0</v></c></row>`)),
		"a hundred times its size":              booktest.Sheet(strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 400)),
		"nested too deep":                       booktest.Sheet(strings.Repeat("<a>", maxDepth)),
	} {
		_, err := read(t, parts)
		if fault.ExitCode(err) != int(fault.Rejected) || !strings.Contains(fault.Local(fmt.Sprint(err)), want) {
			t.Errorf("got %v, want a reject with %q", err, want)
		}
	}
}

func TestTextsThatFindNoRoomAreOurFailure(t *testing.T) {
	for _, variable := range []string{"TMPDIR", "TMP"} {
		t.Setenv(variable, filepath.Join(t.TempDir(), "absent"))
	}
	book, err := Open(archiveOf(t, booktest.Sheet("").With("xl/texts.xml", "<sst><si><t>abc</t></si></sst>")))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	book.texts.bytes = spool.New(2)
	err = damaged(book.readPart("xl/texts.xml", book.texts.load))
	if _, ourDisk := errors.AsType[*fs.PathError](err); !ourDisk {
		t.Errorf("got %v, want the disk's error", err)
	}
}
