package output

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/mattn/go-runewidth"
	"pgregory.net/rapid"
)

func printed(t *testing.T, query string, format Format) string {
	t.Helper()
	db, err := sql.Open("duckdb", "")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	rows, err := db.Query(query)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Rows(&out, rows, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryTypeAsJSON(t *testing.T) {
	cases := [][2]string{
		{"null", "null"},
		{"true", "true"},
		{"-0.05::decimal(18,3)", "-0.050"},
		{"12345678901234567890.12::decimal(38,2)", "12345678901234567890.12"},
		{"170141183460469231731687303715884105727::hugeint", "170141183460469231731687303715884105727"},
		{"0.1::float", "0.1"},
		{"123456789012::double", "123456789012"},
		{"1e300", "1e+300"},
		{"'nan'::double", `"NaN"`},
		{"'-inf'::float", `"-Infinity"`},
		{"date '2026-03-29'", `"2026-03-29"`},
		{"'infinity'::date", `"infinity"`},
		{"timestamptz '2026-10-25 00:30:00+00'", `"2026-10-25T02:30:00+02:00"`},
		{"timestamptz '2026-10-25 01:30:00.25+00'", `"2026-10-25T02:30:00.25+01:00"`},
		{"timestamptz '1900-01-01 00:00:00+00'", `"1900-01-01T00:00:00Z"`},
		{"timestamp '2026-10-25 02:30:00'", `"2026-10-25T02:30:00"`},
		{"time '06:30'", `"06:30:00"`},
		{"interval '1 month 2 days 90 minutes 0.5 seconds'", `"P1M2DT1H30M0.5S"`},
		{"uuid '00000000-0000-0000-0000-00000000002a'", `"00000000-0000-0000-0000-00000000002a"`},
		{"'09' || chr(27) || chr(155) || '\"é<'", `"09\u001b\u009b\"é<"`},
		{`'{"a":[1,"b"]}'::json`, `{"a":[1,"b"]}`},
		{"[[1.10], null]", "[[1.10],null]"},
		{`{z: date '2026-01-01', "a, ""(": [{t: timestamptz '2026-01-01 00:00:00+00'}]}`, `{"z":"2026-01-01","a, \"(":[{"t":"2026-01-01T01:00:00+01:00"}]}`},
		{"map {date '2026-01-01': 2.50}", `{"2026-01-01":2.50}`},
		{"union_value(d := date '2026-01-01')", `"2026-01-01"`},
	}
	for _, c := range cases {
		if got, want := printed(t, "select "+c[0]+" as v", JSONL), `{"v":`+c[1]+"}\n"; got != want {
			t.Errorf("%s\n got %swant %s", c[0], got, want)
		}
	}
}

func TestFormats(t *testing.T) {
	const two = "from (values ('é,\"', 1.5), (null, -20.0)) t(name, n)"
	cases := []struct {
		query  string
		format Format
		want   string
	}{
		{two, Aligned, "name      n\né,\"     1.5\nNULL  -20.0\n"},
		{two, CSV, "name,n\n\"é,\"\"\",1.5\n,-20.0\n"},
		{two, JSON, "[\n{\"name\":\"é,\\\"\",\"n\":1.5},\n{\"name\":null,\"n\":-20.0}\n]\n"},
		{two + " where false", JSON, "[]\n"},
		{two + " where false", JSONL, ""},
		{two + " where false", CSV, "name,n\n"},
		{"select null as a", CSV, "a\n\"\"\n"},
		{"select e'a\\nb' || chr(27) || chr(8238) as a", Aligned, "a\n" + `a\nb\x1b\u202e` + "\n"},
	}
	for _, c := range cases {
		if got := printed(t, c.query, c.format); got != c.want {
			t.Errorf("%s as %s:\n%s\nwant\n%s", c.query, c.format, got, c.want)
		}
	}
}

func TestPipedTableCutsNothing(t *testing.T) {
	got := printed(t, "select if(range = 2500, repeat('x', 500), 'a') as a, range from range(2501)", Aligned)
	if !strings.HasSuffix(got, strings.Repeat("x", 500)+"   2500\n") || strings.Count(got, "\n") != 2502 {
		t.Errorf("ends with %q", got[len(got)-80:])
	}
}

func onScreen(s screen, columns []Column, rows ...[]any) string {
	var out strings.Builder
	buffer := bufio.NewWriter(&out)
	l := newAligned(buffer, columns, s)
	for _, row := range rows {
		l.row(row)
	}
	l.end()
	_ = buffer.Flush()
	return out.String()
}

func TestTableFitsTheTerminal(t *testing.T) {
	columns := []Column{newColumn("n", "BIGINT"), newColumn("text", "VARCHAR"), newColumn("last", "VARCHAR")}
	row := []any{int64(123456789012345), strings.Repeat("語", 40), "the end of it"}

	got := onScreen(screen{width: 50}, columns, row, row, row, row)
	for line := range strings.Lines(got) {
		if runewidth.StringWidth(line) > 50 && !strings.HasPrefix(line, "4 rows") {
			t.Errorf("too wide: %s", line)
		}
	}
	for _, want := range []string{"123456789012345  語", "…", "4 rows; no room for 1 more column"} {
		if !strings.Contains(got, want) || strings.Contains(got, "\x1b") {
			t.Errorf("want %q and no colour in\n%s", want, got)
		}
	}
	if got := onScreen(screen{width: 50, colour: true}, columns, row); !strings.Contains(got, bold+"last\x1b[0m  the end of it\n") {
		t.Errorf("a single wide row is not listed downwards:\n%q", got)
	}
}

func TestInstantsGiveWayToTheLastColumns(t *testing.T) {
	columns := []Column{newColumn("debut", "TIMESTAMPTZ"), newColumn("kwh", "BIGINT")}
	row := []any{time.Date(2026, 7, 1, 22, 0, 0, 0, time.UTC), int64(1200)}
	if got := onScreen(screen{width: 25}, columns, row, row, row, row); !strings.Contains(got, "\n2026-07-02 00:00  1200\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestSummary(t *testing.T) {
	var out strings.Builder
	n, at := 1200, time.Date(2026, 7, 1, 22, 0, 0, 0, time.UTC)
	err := Table(&out, []string{"flux", "archives", "newest"}, [][]any{{"R64\x1b", &n, at}, {"C15", (*int)(nil), time.Time{}}})
	const want = `flux     archives  newest
R64\x1b      1200  2026-07-02 00:00
C15             -  -
`
	if err != nil || out.String() != want {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestSummaryWrapsItsLastColumn(t *testing.T) {
	var out strings.Builder
	g := newGrid(bufio.NewWriter(&out), screen{width: 30}, 2)
	cells := []cell{{text: "pdl"}, {text: "one two three four five six seven"}}
	g.measure(cells)
	g.wrappedLine(cells)
	if _ = g.out.Flush(); out.String() != "pdl  one two three four five\n     six seven\n" {
		t.Errorf("got\n%s", &out)
	}
}

func TestAnyTextSurvivesJSON(t *testing.T) {
	texts := rapid.String()
	for seed := range 500 {
		text := texts.Example(seed)
		var back string
		if err := json.Unmarshal(appendString(nil, text), &back); err != nil || back != text {
			t.Fatalf("%q came back as %q: %v", text, back, err)
		}
	}
}
