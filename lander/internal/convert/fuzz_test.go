package convert

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzXML holds the parser to a plain converter built on encoding/xml.
func FuzzXML(f *testing.F) {
	for _, seed := range []string{
		`<r><e k="v"><a>1</a><b/><a>2</a></e><h>x<!--c-->y</h><e/></r>`,
		`<?xml version="1.0"?><n:r xmlns:n="u"><a>&lt;&#233;<![CDATA[]]]]></a><a><b>é</b>t</a></n:r>`,
		`<r><p><a>1</a><b>é x</b></p><p><a>2</a><b>y é.</b></p></r>`, `<r><e>1</e><e><e/></e></r>`, `<r><a></b></r>`,
		"<r>" + numbered(`<e><a>#</a><b><c>x y</c></b></e>`) + "</r>",
	} {
		f.Add(seed)
	}
	// encoding/xml is laxer on what stands around the root, on attributes and on
	// directives, and stricter on the declaration and on letters in names.
	weRefuse := regexp.MustCompile(`instead of|given twice|valid name|neither a comment|deep|known entity`)
	theyDiffer := regexp.MustCompile(`<\?|<!D|xsi:nil|xmlns|(?s:=.*[\t\r\n])|[<\s/][^>]*[^\x00-\x7f]`)
	c := testCatalog(f)
	f.Fuzz(func(t *testing.T, input string) {
		if !strings.HasPrefix(input, "<") {
			return
		}
		var got map[string]any
		r, err := Document(strings.NewReader(input), "any.xml", c, Options{})
		if err == nil {
			text := slicesOf(t, r)[0].JSON
			if err := json.Unmarshal(text, &got); err != nil || !utf8.Valid(text) {
				t.Fatalf("%s: %v", text, err)
			}
		}
		want, theirErr := referenceXML(input)
		switch {
		case err == nil && theirErr == nil && reflect.DeepEqual(got, want), err != nil && theirErr != nil:
		case theyDiffer.MatchString(input), err != nil && weRefuse.MatchString(err.Error()):
		default:
			t.Fatalf("got %v, %v\nwant %v, %v", got, err, want, theirErr)
		}
	})
}

// numbered repeats an entry often enough for its # to be seen to vary.
func numbered(entry string) (entries string) {
	for i := range 8 {
		entries += strings.ReplaceAll(entry, "#", strconv.Itoa(i))
	}
	return entries
}

func referenceXML(input string) (map[string]any, error) {
	type element struct {
		XMLName    xml.Name
		Attributes []xml.Attr `xml:",any,attr"`
		Children   []element  `xml:",any"`
		Text       string     `xml:",chardata"`
	}
	var object func(element) map[string]any
	object = func(e element) map[string]any {
		leaves, objects, nested := map[string][]any{}, map[string][]any{}, map[string]bool{}
		for _, child := range e.Children {
			name, fields := child.XMLName.Local, object(child)
			leaves[name], objects[name] = append(leaves[name], fields["#text"]), append(objects[name], fields)
			nested[name] = nested[name] || len(child.Attributes)+len(child.Children) > 0
		}
		fields := map[string]any{}
		for name, texts := range leaves {
			if fields[name] = texts; nested[name] {
				fields[name] = objects[name]
			} else if len(texts) == 1 {
				fields[name] = texts[0]
			}
		}
		for _, a := range e.Attributes {
			if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" {
				fields["@"+a.Name.Local] = a.Value
			}
		}
		if text := strings.TrimSpace(e.Text); text != "" {
			fields["#text"] = text
		}
		return fields
	}
	var root element
	decoder := xml.NewDecoder(strings.NewReader(input))
	err := decoder.Decode(&root)
	for err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return object(root), nil
		}
	}
	return nil, err
}

// FuzzJSON holds the compactor to encoding/json, and fingerprints to slicing.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`{"e": [{"a": -1.5e3}, [true], "\ud83d\ude00é"], "h": null}`, `[ 0, {"": {}} ]`, `{"a":1,}`} {
		f.Add([]byte(seed))
	}
	f.Add([]byte(`{"e": [` + numbered(`{"a":#,"b":["x#", 2 ]}, `) + `{}]}`))
	// The second object's keys are predicted.
	for _, rest := range []string{
		`"a": 10, "b": "a longer text, é"}]`, `"a": 1.5, "b": "a longer \"text"}]`, `"a": 01, "b": "x"}]`, `"a": 1x, "b": "x"}]`, `"a": 1 "b": "x"}]`,
		"\"a\": 1, \"b\": \"a longer\ttext\"}]", "\"a\": 1, \"b\": \"a longer \xe9 text\"}]", `"a": 1 `, `"a": 1, "b": "x"`, `"a": 1, "b": `,
	} {
		f.Add([]byte(`[{"a": 1, "b": "x"}, {` + rest))
	}
	weRefuse := regexp.MustCompile(`given twice|invalid escape|UTF-8|deep`)
	c := testCatalog(f)
	entry, _ := c.Lookup("any")
	f.Fuzz(func(t *testing.T, input []byte) {
		if first := firstMark(input); first != '{' && first != '[' {
			return
		}
		var want bytes.Buffer
		theirErr := json.Compact(&want, input)
		r, err := Converted(bytes.NewReader(input), "x", entry, c, Options{})
		if err != nil {
			if theirErr == nil && !weRefuse.MatchString(err.Error()) {
				t.Fatal(err)
			}
			return
		}
		if got := slicesOf(t, r)[0].JSON; theirErr != nil || !bytes.Equal(got, want.Bytes()) || !utf8.Valid(got) {
			t.Fatalf("got %s, want %s, %v", got, &want, theirErr)
		}
		sliced, err := Converted(bytes.NewReader(input), "x", entry, c, Options{SliceBytes: 1})
		if err != nil || sliced.ID != r.ID {
			t.Fatalf("slicing changes the document: %v", err)
		}
		slicesOf(t, sliced)
	})
}

// FuzzCSV holds the line reader to encoding/csv, wherever that accepts a file.
func FuzzCSV(f *testing.F) {
	for _, seed := range []string{"a;b\n\n\"x;\"\"\n\";\n", "\"a", "a\"b;é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := &lineReader{input: &input{buf: []byte(text), eof: true}, separator: ';'}
		var got [][]string
		for start := 0; ; start = r.pos {
			if ok, _ := r.next(); !ok {
				break
			}
			var line []string
			for _, cell := range r.cells {
				line = append(line, string(cell))
			}
			if text[start] != '\n' {
				got = append(got, line)
			}
		}
		theirs := csv.NewReader(strings.NewReader(text))
		theirs.Comma, theirs.FieldsPerRecord = ';', -1
		want, err := theirs.ReadAll()
		if err == nil && utf8.ValidString(text) && !strings.ContainsAny(text, "\r\x00") && !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
