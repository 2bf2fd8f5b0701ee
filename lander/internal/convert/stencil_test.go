package convert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestStencilFillsOnlyItsOwnForm(t *testing.T) {
	s := stencils{plain: plainText, allVary: true, values: []value{{in: 3, out: 2, length: 1}}}
	s.learn(mark{}, &input{buf: []byte("<a>1</a>"), pos: 8}, []byte(`["1"]`))
	for text, want := range map[string]string{"<a>23 é.</a> ": `["23 é."]`, "<a>23 </a> ": "", "<a></a> ": "", "<a>2</b> ": "", "<a>2</a": ""} {
		in, got := &input{buf: []byte(text), eof: true}, ""
		if end := s.match(in); end != nil {
			got = string(s.fill(nil, end, in))
		}
		if moved := in.pos > 0; got != want || moved != (want != "") {
			t.Errorf("%s: got %q, at %d", text, got, in.pos)
		}
	}
}

// The saving is in what is not parsed: a few entries teach the form of the rest.
func TestAFewEntriesTeachTheRest(t *testing.T) {
	for labels, allVary := range map[int]bool{2: false, maxLabels: true} {
		var entries []string
		for i := range 2000 {
			entries = append(entries, fmt.Sprintf(`{"a": "%d", "b": "%d", "v": %d}`, i%labels, i/labels%labels, i))
		}
		j := &job{in: newInput(strings.NewReader("["+strings.Join(entries, ",")+"]"), make([]byte, windowBytes)), body: &body{sliceBytes: defaultSliceBytes}, maxDepth: defaultDepth}
		p := j.newJSONParser()
		p.root.repeats = true
		if err := p.document(false); err != nil || p.entries != 2000 || p.objects > 40 || p.stencils.allVary != allVary {
			t.Errorf("%d labels: %d of %d entries parsed, allVary %v, %v", labels, p.objects, p.entries, p.stencils.allVary, err)
		}
	}
}

// likeEntries writes some entries, each in one of a few forms whose two values
// are plain, but for the odd ones that it adds to one document in two.
func likeEntries(random *rand.Rand, forms, plain, odd []string) []string {
	count := 4 + random.IntN(100)
	if random.IntN(25) == 0 {
		count = 6000 // across windows and slices
	}
	oddities := random.IntN(2) * (1 + random.IntN(2))
	numbers := random.IntN(5) // with none, every value is a label
	pick := func() string {
		if random.IntN(2*count) < oddities {
			return odd[random.IntN(len(odd))]
		}
		if random.IntN(4) < numbers {
			return strconv.Itoa(random.IntN(1000))
		}
		return plain[random.IntN(len(plain))]
	}
	entries, first, some := make([]string, count), random.IntN(len(forms)), 1+random.IntN(len(forms))
	for i := range entries {
		entries[i] = fmt.Sprintf(forms[(first+random.IntN(some))%len(forms)], pick(), pick())
	}
	return entries
}

// entriesOf converts a document in small slices, and gathers their entries.
func entriesOf(t *testing.T, name, document string) (entries []json.RawMessage, err error) {
	r, err := Document(strings.NewReader(document), name, testCatalog(t), Options{SliceBytes: len(document) / 9})
	if err != nil {
		return nil, err
	}
	for _, slice := range slicesOf(t, r) {
		var got struct{ E []json.RawMessage }
		if err := json.Unmarshal(slice.JSON, &got); err != nil || !utf8.Valid(slice.JSON) || slice.FirstPosition != int64(len(entries)+1) {
			t.Fatalf("slice at %d: %.300s: %v", slice.FirstPosition, slice.JSON, err)
		}
		entries = append(entries, got.E...)
	}
	if r.Entries != int64(len(entries)) {
		t.Fatalf("%d entries are counted as %d", len(entries), r.Entries)
	}
	return entries, nil
}

func TestLikeEntriesInJSON(t *testing.T) {
	forms := []string{
		`{"a": %s, "b": %s}`, `{"a": %s, "b": [%s, null]}`, `{"b": %s, "a": %s}`, "{\n \"a\": %s\n, \"c\": {\"a\": %s }}", `{"a": 1.5, "b": %s, "c": %s}`, `[%s, %s]`,
	}
	plain := []string{`0`, `7`, `15670608`, `""`, `"x"`, `"a longer text, é"`}
	odd := []string{`01`, `-1`, `1.5`, `1e3`, `1x`, `null`, `"\""`, `"\u00e9"`, `"\x"`, "\"\xe9\"", "\"\t\"", `"x`, ``, `{}`, `1 2`, `1, "z": 2`}
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		entries := likeEntries(random, forms, plain, odd)
		document := `{"e": [` + strings.Join(entries, ", ") + `]}`
		got, err := entriesOf(t, "any.json", document)
		if sound := json.Valid([]byte(document)) && utf8.ValidString(document); sound != (err == nil) || sound && len(got) != len(entries) {
			t.Fatalf("%.500s: %d entries, %v", document, len(got), err)
		}
		for i := range got {
			var want bytes.Buffer
			if err := json.Compact(&want, []byte(entries[i])); err != nil || !bytes.Equal(got[i], want.Bytes()) {
				t.Fatalf("entry %d: %s gives %s", i+1, entries[i], got[i])
			}
		}
	}
}

func TestLikeEntriesInXML(t *testing.T) {
	forms := []string{
		`<e><a>%s</a><b>%s</b></e>`, `<e><a>%s</a><b>%s</b><b>z</b></e>`, `<e><a>%s</a><b>y</b><a>%s</a></e>`, "<e>\n <b>%s</b>\n <c k='v'><a>%s</a></c>\n</e>",
		`<e><a>%s</a><!-- c --><a><b>%s</b></a></e>`, `<e>t<a>%s</a>u<b><![CDATA[%s]]></b></e>`, `<e><b>%s</b></e><h>%s</h>`,
	}
	plain := []string{`0`, `15670608`, `x > y`, `Heures d'été 2`}
	odd := []string{``, ` `, ` 1`, `1 `, `é`, "1\u00a0", `"`, `\`, `&lt;`, `&`, "\xe9", "\x01", "1\r\n2", `<i>1</i>`, `<i>`, `]`}
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		document := "<r>" + strings.Join(likeEntries(random, forms, plain, odd), "\n") + "</r>"
		entries, err := entriesOf(t, "any.xml", document)
		want, theirErr := referenceXML(document)
		if (err == nil) != (theirErr == nil) {
			t.Fatalf("%.500s: got %v, want %v", document, err, theirErr)
		}
		if wanted, _ := want["e"].([]any); len(wanted) != len(entries) {
			t.Fatalf("%.500s: %d entries", document, len(entries))
		}
		for i, entry := range entries {
			var got any
			if err := json.Unmarshal(entry, &got); err != nil || !reflect.DeepEqual(got, want["e"].([]any)[i]) {
				t.Fatalf("entry %d: got %s, want %v", i+1, entry, want["e"].([]any)[i])
			}
		}
	}
}
