package convert

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/lander/internal/sniff"
)

const (
	r63Header = "Identifiant PRM;Date de début;Date de fin;Grandeur physique;Grandeur métier;Etape métier;Unité;Horodate;Valeur;Nature;Pas;Indice de vraisemblance;Etat complémentaire"
	r66Header = "Identifiant PRM;Date de début;Date de fin;Grandeur physique;Grandeur métier;Etape métier;Unité;Pas;Horodate;Valeur"
	r66Row    = "09000000000001;a;b;PMA;CONS;BRUT;VA;P1D;2024-01-01 10:00:00;5"
	c15Name   = "17X_C15_17Y_GRD-F1_0327_00012_00001_00001.xml"
)

// testCatalog also lands files named any.* whatever they hold, cut at <e>.
func testCatalog(t testing.TB) *catalog.Catalog {
	c, err := catalog.Builtin().With(catalog.Entry{Family: "any", Pattern: "any.*", Repeats: "e", Dataset: &catalog.Dataset{
		Records: func(json.RawMessage) ([]json.RawMessage, error) { return nil, nil }, Check: func([]string) error { return nil },
	}})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func slicesOf(t testing.TB, r *Result) (all []Slice) {
	t.Helper()
	defer r.Close()
	if err := r.Slices(func(s Slice) error { all = append(all, s); return nil }); err != nil {
		t.Fatal(err)
	}
	return all
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestLayout(t *testing.T) {
	c := testCatalog(t)
	for _, test := range []struct{ name, input, want string }{
		{"any.xml", `<r><a> x </a><b/><c> </c></r>`, `{"a":"x","b":null,"c":null}`},
		{"any.xml", `<r><a>1</a><b><c>2</c></b><a/><a>3</a></r>`, `{"a":["1",null,"3"],"b":[{"c":"2"}]}`},
		{"any.xml", `<r><a/><a><b>1</b></a><a>x</a></r>`, `{"a":[{},{"b":"1"},{"#text":"x"}]}`},
		{"any.xml", `<r><s code="C" x=''/><t u="1">v</t></r>`, `{"s":[{"@code":"C","@x":""}],"t":[{"@u":"1","#text":"v"}]}`},
		{"any.xml", `<n:r xmlns:n="u" xmlns="v"><n:a>1</n:a><a xsi:nil="true"/></n:r >`, `{"a":["1",null]}`},
		{"any.xml", `<r><a>1<!-- c -->2<?p?> <![CDATA[<&"]]>&lt;&#233;&#xE9;\</a></r>`, `{"a":"12 <&\"<éé\\"}`},
		{"any.xml", "<r><a>1\r\n2</a><b>x<c/>y</b></r>", `{"a":"1\n2","b":[{"c":null,"#text":"xy"}]}`},
		{"any.xml", `<!DOCTYPE r [<!ENTITY x "a>b">]><r/><!-- end -->`, `{}`},
		{"any.xml", `<r><e><a>1</a></e><h>x</h><e/></r>`, `{"e":[{"a":"1"},{}],"h":"x"}`},
		{"any.xml", `<r><e>1</e><e>2</e></r>`, `{"e":["1","2"]}`},
		{"any.xml", "\ufeff<?xml version='1.0' encoding='ISO-8859-1'?><r><a>é</a></r>", `{"a":"é"}`},
		{"any.xml", "<?xml version='1.0' encoding='ISO-8859-1'?><r><a>\xe9</a></r>", `{"a":"é"}`},
		{"any.xml", utf16(`<?xml version="1.0" encoding="UTF-16"?><r><a>é</a></r>`), `{"a":"é"}`},
		{"any.json", "\ufeff{\r\n  \"a\" : [ 1.50, -2e3, true, null ],\n  \"b\": \"x \\u00e9\" }\n", `{"a":[1.50,-2e3,true,null],"b":"x \u00e9"}`},
		{"any.json", utf16(`[ {"a": "é"}, [] ]`), `[{"a":"é"},[]]`},
		{"any.jsonl", "{\"a\": 1}\n{\"a\": 2}\n", `[{"a":1},{"a":2}]`},
		{"any.csv", "Title\r\n\r\na;b\r\n1,5;\"x;\"\"y\"\"\n\"\r\n", `{"lignes":[["Title"],[""],["a","b"],["1,5","x;\"y\"\n"]]}`},
		{"any.csv", "a,b\r1,6\" pipe", `{"lignes":[["a","b"],["1","6\" pipe"]]}`},
		{"any.csv", "a|b\n\xe9\x80|2\n", `{"lignes":[["a","b"],["é€","2"]]}`},
		{"any.txt", utf16("a\tb\né\t2\n"), `{"lignes":[["a","b"],["é","2"]]}`},
		{"any.csv", "[name]\nDupont, A\nb\n", `{"lignes":[["[name]"],["Dupont, A"],["b"]]}`},
	} {
		r, err := Document(iotest.OneByteReader(strings.NewReader(test.input)), test.name, c, Options{})
		if err != nil {
			t.Errorf("%q: %v", test.input, err)
			continue
		}
		if got := string(slicesOf(t, r)[0].JSON); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.input, got, test.want)
		}
		if want := fmt.Sprintf("%x", sha256.Sum256([]byte(test.input))); r.ID != want || r.Bytes != int64(len(test.input)) {
			t.Errorf("%q: id %s of %d bytes", test.input, r.ID, r.Bytes)
		}
	}
}

func TestRecognition(t *testing.T) {
	c := testCatalog(t)
	for _, test := range []struct{ name, input, want string }{
		{"R15.json", `<C15><PRM><a/></PRM><PRM><a/></PRM></C15>`, "c15 C15 2"},
		{"x", `<C12><Contrat><PRM><a/></PRM></Contrat><Contrat><PRM><a/></PRM></Contrat></C12>`, "c12 C12 2"},
		{"x", `<Courbe><Entete><Frequence_Publication>H</Frequence_Publication></Entete></Courbe>`, "r4x R4H 0"},
		{"X12.xml", `<affaires><enteteFlux><idFlux>X13</idFlux></enteteFlux></affaires>`, "affaires X13 0"},
		{"X13.xml", `<affaires><affaire id="1"/></affaires>`, "affaires X13 1"},
		{"R64.json", `{"mesures": [{}, {}], "header": {"codeFlux": "R63B"}}`, "r63 R63B 2"},
		{"R64A.json", `{"mesures": {"idPrm": "1"}}`, "r64 R64A 1"},
		{"x", `[{"idPrm": "1"}, {"situationComptage": {}}]`, "c68 C68 2"},
		{"C68.json", `[{"idPrm": "1"}]`, "c68 C68 1"},
		{"any.xml", `<C15/>`, "any ANY 0"},
		{"x", "Export\n" + strings.ToUpper(strings.ReplaceAll(r66Header, ";", "\t")) + "\n\n", "r66 R66 0"},
		{"R66B.csv", r66Header + "\n" + r66Row + "\n;;\n", "r66 R66B 1"},
		{"R66.csv", r63Header + "\n", "r63 R63 0"},
		{"R63.csv", "Identifiant PRM;Type de donnees;Date de debut;Date de fin;Grandeur physique;Grandeur metier;Etape metier;Unite\n1\nHorodate;Valeur\n", "hdm HDM 2"},

		{"x.xml", `<affaires><enteteFlux><idFlux>X14</idFlux></enteteFlux></affaires>`, "unknown"},
		{"ENEDIS_R66_CR_P_PMax_M1_20240101000000.json", `{"header": {"codeFlux": "R66"}}`, "unknown"},
		{"R64.json", `{"header": {"codeFlux": "R68"}, "mesures": []}`, "unknown"},
		{"C15_svc.xml", `<service/>`, "unknown"},
		{"x.xml", `<other><a></other>`, "unknown"},
		{"x.json", `{"a": `, "unknown"},
		{"R64_notes.txt", "Nothing to see", "unknown"},
		{"x.csv", "Identifiant PRM;Client\n1;2\n", "unknown"},
		{"x.csv", "", "unknown"},
	} {
		got := "unknown"
		r, err := Document(strings.NewReader(test.input), test.name, c, Options{})
		if err == nil {
			got = fmt.Sprint(r.Family, " ", r.Code, " ", r.Entries)
		} else if !errors.Is(err, ErrUnknown) {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s %q: got %s, want %s", test.name, test.input, got, test.want)
		}
	}
}

func TestRejections(t *testing.T) {
	c := testCatalog(t)
	for _, test := range []struct{ name, input, want string }{
		{"x", "<C15>\n<a>1</b></C15>", "line 2, column 8: an element is not closed: <a> ends with </b>"},
		{"x", "<C15>\n<a>1", "line 2, column 5: the document is cut short"},
		{"x", "<C15>" + strings.Repeat("<a>1</a>\n", 50_000) + "<", "line 50001, column 2"},
		{"x", `<C15/><C15/>`, "instead of the end of the document"},
		{"x", `<!DOCTYPE C15 [<!ENTITY x SYSTEM "file:///x">]><C15>&x;</C15>`, "never expanded"},
		{"x", `<C15><a b="1" b="2"/></C15>`, "given twice"},
		{"x", `<C15><a b=1/></C15>`, "a quoted value"},
		{"x", "<C15>\xe9</C15>", "not valid UTF-8"},
		{"x", "<C15>&#1;</C15>", "no known entity"},
		{"x", "<C15>\x01</C15>", "U+0001"},
		{"x", `<?xml version="1.0" encoding="klingon"?><C15/>`, `unknown encoding "klingon"`},
		{"x", "<C15>" + strings.Repeat("<a>", 200), "more than 100 deep"},
		{"x", "<C15>" + strings.Repeat("a", 2*maxTokenBytes), "over 16 MB"},
		{"x", "<C15>" + strings.Repeat("<"+strings.Repeat("a", 100)+">", 20), "path is too long"},
		{c15Name, `<other/>`, "whose root element is <other>"},
		{"C15.xml", `<C1`, "cut short"},
		{"C15.xml", "garbage", "not XML"},
		{"C15.xml", " \n", "empty"},
		{"x", `{"header": {"codeFlux": "R64"}, "mesures": [{"v": 1},]}`, "column 54: found ']' instead of a value"},
		{"R64.json", `{"mesures": [NaN]}`, "not a JSON value"},
		{"R64.json", `{"mesures": [01]}`, "not a JSON value"},
		{"R64.json", `{"mesures": ["\ud800"]}`, "invalid escape"},
		{"R64.json", "{\"mesures\": [\"\xe9\"]}", "not valid UTF-8"},
		{"R64.json", `{"mesures": [], "mesures": []}`, `given twice: "mesures"`},
		{"R64.json", `{"mesures": []} {}`, "instead of the end"},
		{"R64.json", strings.Repeat("[", 200), "more than 100 deep"},
		{"x", strings.Replace(r63Header, "Valeur;", "", 1), `R63 file has no column "valeur"`},
		{"x", strings.Replace(r66Header, "Identifiant PRM;", "", 1), `R66 file has no column "identifiant prm"`},
		{"R63.csv", r66Header, `R63 file has no column "nature"`},
		{"x", r66Header + "\n" + r66Row + ";5\n", "line 2: 11 cells under a header of 10"},
		{"x", r66Header + "\n" + r66Row[:20], "line 2: the file is cut short"},
		{"any.csv", "ref;q\nX;1\nY", "line 3: the file is cut short"},
		{"x", r66Header + "\n\"" + r66Row + "\n" + r66Row, "line 2, column 1: a quote is never closed"},
	} {
		_, err := Document(strings.NewReader(test.input), test.name, c, Options{})
		if fault.ExitCode(err) != int(fault.Rejected) || !strings.Contains(fault.Local(err.Error()), test.want) || fault.HintOf(err) == "" {
			t.Errorf("%s %.60q: got %v, want %s", test.name, test.input, err, test.want)
		}
	}
}

// A zip reports a bad checksum only after the last byte.
func TestReadErrorIsNeverHidden(t *testing.T) {
	for _, input := range []string{"<C15/>", `{"mesures": []}`, r66Header + "\n", utf16("<C15/>"), "<C15><a"} {
		r := io.MultiReader(strings.NewReader(input), iotest.ErrReader(io.ErrUnexpectedEOF))
		if _, err := Document(r, "R64.json", testCatalog(t), Options{}); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%q: got %v", input, err)
		}
	}
}

func TestHeaderAndPaths(t *testing.T) {
	r, err := Document(strings.NewReader(`<R171><entete><dateHeureCreation>2024-07-01T01:38:24</dateHeureCreation></entete><x y="1"/></R171>`),
		"x", testCatalog(t), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if want := time.Date(2024, 6, 30, 23, 38, 24, 0, time.UTC); !r.CreatedAt.Equal(want) {
		t.Errorf("created at %v, want %v", r.CreatedAt, want)
	}
	if want := []string{"entete", "entete/dateHeureCreation", "x", "x/@y"}; !slices.Equal(r.Paths, want) {
		t.Errorf("paths %q, want %q", r.Paths, want)
	}
}

func TestSlices(t *testing.T) {
	rows := strings.Repeat(r66Row+"\n", 2)
	header := `["` + strings.ReplaceAll(r66Header, ";", `","`) + `"]`
	row := `["` + strings.ReplaceAll(r66Row, ";", `","`) + `"]`
	for _, test := range []struct {
		input string
		want  []string
	}{
		{`<C12><Contrat><i>c</i><PRM><n>1</n></PRM><PRM><n>2</n></PRM><PRM><n>3</n></PRM></Contrat><h>late</h></C12>`, []string{
			`1 {"Contrat":[{"i":"c","PRM":[{"n":"1"},{"n":"2"}]}],"h":"late"}`,
			`3 {"Contrat":[{"i":"c","PRM":[{"n":"3"}]}],"h":"late"}`,
		}},
		{`<C12><Contrat><PRM><n>1</n></PRM><PRM><n>2</n></PRM><PRM><n>3</n></PRM></Contrat><Contrat><PRM><n>4</n></PRM></Contrat></C12>`, []string{
			`1 {"Contrat":[{"PRM":[{"n":"1"},{"n":"2"},{"n":"3"}]},{"PRM":[{"n":"4"}]}]}`,
		}},
		{`{"mesures": [{"n": 11}, {"n": 22}, {"n": 33}, {"n": 44}], "header": {"codeFlux": "R64"}}`, []string{
			`1 {"mesures":[{"n":11},{"n":22}],"header":{"codeFlux":"R64"}}`,
			`3 {"mesures":[{"n":33},{"n":44}],"header":{"codeFlux":"R64"}}`,
		}},
		{"Title\n" + r66Header + "\n" + rows, []string{
			`1 {"lignes":[["Title"],` + header + `,` + row + `]}`,
			`4 {"lignes":[` + header + `,` + row + `]}`,
		}},
	} {
		r, err := Document(strings.NewReader(test.input), "x", testCatalog(t), Options{SliceBytes: 12})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for i, s := range slicesOf(t, r) {
			if got = append(got, fmt.Sprint(s.FirstPosition, " ", string(s.JSON))); s.Number != i+1 {
				t.Errorf("slice %d is numbered %d", i+1, s.Number)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(test.want, "\n"))
		}
	}
}

// Padding moves the edge of the first window over every byte of a document.
func TestTokensAcrossWindows(t *testing.T) {
	c := testCatalog(t)
	for _, test := range []struct{ name, before, after, want string }{
		{"any.xml", "<r>", `<n:a b="&lt;">é&amp;<![CDATA[x]]><!-- c --></n:a><a>1</a><a>2</a></r>`,
			`{"a":[{"@b":"<","#text":"é&x"},{"#text":"1"},{"#text":"2"}]}`},
		{"any.json", "[", `{"key":"é\ud83d\ude00"},{"key":-12.5},null]`, `[{"key":"é\ud83d\ude00"},{"key":-12.5},null]`},
		{"any.xml", "<r>", numbered(`<e><a>#</a></e>`) + `<e/></r>`, `{"e":[` + numbered(`{"a":"#"},`) + `{}]}`},
		{"any.json", "[", numbered(`{"a": #}, `) + `{}]`, `[` + numbered(`{"a":#},`) + `{}]`},
		{"any.csv", "a;b\n1;2\n1;", "\r\n\"x\"\"é\";3\r\n", `{"lignes":[["a","b"],["1","2"],["1",""],["x\"é","3"]]}`},
	} {
		for shift := range len(test.after) + 1 {
			padding := strings.Repeat(" ", windowBytes-len(test.before)-shift)
			r, err := Document(strings.NewReader(test.before+padding+test.after), test.name, c, Options{})
			if err != nil {
				t.Fatalf("%s, shift %d: %v", test.name, shift, err)
			}
			if got := strings.Replace(string(slicesOf(t, r)[0].JSON), padding, "", 1); got != test.want {
				t.Errorf("%s, shift %d: got %.200s", test.name, shift, got)
			}
		}
	}
}

func TestFingerprint(t *testing.T) {
	c := testCatalog(t)
	c15, _ := c.Lookup("c15")
	of := func(text string, sliceBytes int) string {
		r, err := Converted(strings.NewReader(text), "x", c15, c, Options{SliceBytes: sliceBytes})
		if err != nil {
			t.Fatal(err)
		}
		slicesOf(t, r)
		return r.ID
	}
	const document = `{"h":"é/","PRM":[{"a":1.5,"b":[{}]},{"a":2},{"a":3}]}`
	want := of(document, 0)
	for _, same := range []string{document, `{"@x": "1", "PRM": [{"b": [{}], "a": 15e-1}, {"a": 2.0}, {"\u0061": 3}], "h": "\u00e9\/"}`} {
		if of(same, 5) != want {
			t.Errorf("%s differs", same)
		}
	}
	for _, change := range [][2]string{{"é", "e"}, {"1.5", `"1.5"`}, {`2},{"a":3`, `3},{"a":2`}, {`,{"a":3}`, ""}, {"[{}]", "[]"}} {
		if of(strings.Replace(document, change[0], change[1], 1), 0) == want {
			t.Errorf("%q changes nothing", change)
		}
	}
}

func TestTextIsToldFromCiphertext(t *testing.T) {
	for _, text := range []string{"<a", "\ufeff{", utf16("<r>"), "Unit\xe9;Valeur\n", "Relevé\n"} {
		if !sniff.IsText([]byte(text)) {
			t.Errorf("%q is a document", text)
		}
	}
	random := rand.NewChaCha8([32]byte{})
	for _, start := range []string{"", "<", "\xff\xfe", "PK\x03\x04"} {
		for range 500 {
			noise := make([]byte, 64)
			_, _ = random.Read(noise)
			if head := append([]byte(start), noise...); sniff.IsText(head) && !sniff.IsEncrypted(head) {
				t.Fatalf("%q is not a document", noise)
			}
		}
	}
}

func BenchmarkDocument(b *testing.B) {
	class := "<Classe_Temporelle><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Libelle_Classe_Temporelle>Heures pleines d'été</Libelle_Classe_Temporelle>" +
		"<Rang_Cadran>1</Rang_Cadran><Valeur>15670608</Valeur><Indice_Vraisemblance>0</Indice_Vraisemblance></Classe_Temporelle>"
	indent := "\n" + strings.Repeat(" ", 24)
	point := strings.ReplaceAll(`{|"idClasseTemporelle": "HP",|"codeCadran": "IDX_EAS_F1",|"valeur": [|{|"d": "2026-06-01 00:00:00",|"v": 15670608,|"iv": 0|}|]|}`, "|", indent)
	c := testCatalog(b)
	for format, text := range map[string]string{
		"xml":  "<R151>" + strings.Repeat("<PRM><Id_PRM>09000000000001</Id_PRM>"+strings.Repeat(class, 6)+"</PRM>", 1000) + "</R151>",
		"json": `{"header": {"codeFlux": "R64"}, "mesures": [` + strings.Repeat(point+",", 10_000) + point + "]}",
		"csv":  r66Header + strings.Repeat("\n"+r66Row, 30_000),
	} {
		b.Run(format, func(b *testing.B) {
			input := []byte(text)
			b.SetBytes(int64(len(input)))
			b.ReportAllocs()
			for b.Loop() {
				r, err := Document(bytes.NewReader(input), "x", c, Options{})
				if err != nil {
					b.Fatal(err)
				}
				slicesOf(b, r)
			}
		})
	}
}
