package unpack

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	drop "flux/internal/dev/droptest"
	"flux/internal/fault"
	"flux/internal/secret"
	"flux/internal/settings"
)

func ring() []settings.Key { return []settings.Key{drop.Legacy(), drop.Current()} }

// contents returns "name=content" for each document of a file.
func contents(file []byte, keys []settings.Key, limits settings.Limits) (found []string, err error) {
	walked, err := Walk(context.Background(), "file", io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), Options{
		Keys: keys, Limits: limits,
		Visit: func(name string, _ []byte, r io.Reader) (func(), error) {
			content, err := io.ReadAll(r)
			return func() { found = append(found, name+"="+string(content)) }, err
		},
	})
	return found, cmp.Or(err, walked.FirstFailure)
}

func zipOf(name string, content []byte) []byte {
	return drop.Zip(drop.Member{Name: name, Content: content})
}

func gzipped(content []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(content)
	_ = w.Close()
	return out.Bytes()
}

func TestOpensEveryContainer(t *testing.T) {
	document := drop.R151(1, "1")
	plain := zipOf("a.xml", document)
	wholeBlocks := append(slices.Clone(plain), make([]byte, 16-len(plain)%16)...)
	sealed := drop.Encrypt(drop.Current(), wholeBlocks)
	leftoverIV := drop.Current()
	leftoverIV.IV = drop.Legacy().IV

	for name, c := range map[string]struct {
		file   []byte
		keys   []settings.Key
		member string
	}{
		"plain zip, no key":           {plain, nil, "a.xml"},
		"bare document, no key":       {document, nil, "file"},
		"AES-128":                     {drop.Encrypt(drop.Legacy(), plain), ring(), "a.xml"},
		"AES-256":                     {drop.Encrypt(drop.Current(), plain), ring(), "a.xml"},
		"no padding":                  {sealed[:len(sealed)-16], ring(), "a.xml"},
		"an IV that is not used":      {drop.Encrypt(drop.Current(), plain), []settings.Key{leftoverIV}, "a.xml"},
		"encrypted bare document":     {drop.Encrypt(drop.Current(), document), ring(), "file"},
		"zip in zip":                  {zipOf("inner.zip", plain), nil, "a.xml"},
		"encrypted again inside":      {drop.Sealed("inner.zip", drop.Encrypt(drop.Legacy(), plain)), ring(), "a.xml"},
		"a path as member name":       {zipOf(`../../etc\a.xml`, document), nil, "a.xml"},
		"gzip":                        {gzipped(document), nil, "file"},
		"gzip in zip":                 {zipOf("a.xml.gz", gzipped(document)), nil, "a.xml"},
		"a name in the DOS code page": {zipOf("relev\x82s.xml", document), nil, "relevés.xml"},
		"a decomposed name":           {zipOf("releve\u0301s.xml", document), nil, "relevés.xml"},
		"a folder entry":              {drop.Zip(drop.Member{Name: "x/"}, drop.Member{Name: "x/a.xml", Content: document}), nil, "a.xml"},
	} {
		got, err := contents(c.file, c.keys, settings.Limits{})
		if err != nil || len(got) != 1 || got[0] != c.member+"="+string(document) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestNamesTheCause(t *testing.T) {
	document := drop.R151(1, "1")
	plain := zipOf("a.xml", document)
	sealed, bare := drop.Encrypt(drop.Current(), plain), drop.Encrypt(drop.Current(), document)
	wrongIV, noIV := drop.Legacy(), drop.Legacy()
	wrongIV.IV, noIV.IV = secret.New("\x01\x82 another\xf3\x04\x95\xa6\x07\xb8"), secret.Secret{}
	three := drop.Zip(drop.Member{Name: "1.xml", Content: document}, drop.Member{Name: "2.xml", Content: document}, drop.Member{Name: "3.xml", Content: document})
	crcOfSecond := bytes.LastIndex(three, []byte("2.xml")) - 30

	for name, c := range map[string]struct {
		file   []byte
		keys   []settings.Key
		limits settings.Limits
		want   string
	}{
		"no key":                 {file: sealed, want: "encrypted, and no key is set ask Enedis"},
		"wrong key":              {file: sealed, keys: ring()[:1], want: "no key decrypts it (tried legacy)"},
		"wrong IV":               {file: drop.Encrypt(drop.Legacy(), plain), keys: []settings.Key{wrongIV}, want: "key legacy decrypts all but its start"},
		"wrong IV, bare":         {file: drop.Encrypt(drop.Legacy(), document), keys: []settings.Key{wrongIV}, want: "key legacy decrypts all but its start"},
		"IV left out":            {file: drop.Encrypt(drop.Legacy(), plain), keys: []settings.Key{noIV}, want: "the IV is wrong or missing"},
		"cut inside a block":     {file: sealed[:201], keys: ring(), want: "truncated: key current decrypts it"},
		"cut between blocks":     {file: sealed[:208], keys: ring(), want: "truncated or damaged zip"},
		"bare document, cut":     {file: bare[:208], keys: ring(), want: "truncated: key current decrypts it"},
		"cut, with no key":       {file: sealed[:201], want: "truncated or damaged"},
		"flipped bit":            {file: drop.Flip(sealed, 150), keys: ring(), want: "a.xml: damaged zip"},
		"bad checksum":           {file: drop.Flip(three, crcOfSecond), want: "2.xml: damaged zip"},
		"wrong key inside":       {file: zipOf("in.zip", sealed), keys: ring()[:1], want: "in.zip: no key decrypts it"},
		"too many members":       {file: three, limits: settings.Limits{Members: 2}, want: "limits.members"},
		"too large":              {file: three, limits: settings.Limits{UnzippedBytes: int64(3*len(document) - 1)}, want: "limits.unzipped_bytes"},
		"too large, when nested": {file: zipOf("in.zip", three), limits: settings.Limits{UnzippedBytes: int64(3 * len(document))}, want: "limits.unzipped_bytes"},
		"too large, in gzip":     {file: gzipped(document), limits: settings.Limits{UnzippedBytes: 50}, want: "limits.unzipped_bytes"},
		"too deep":               {file: zipOf("a.zip", zipOf("b.zip", plain)), limits: settings.Limits{ZipNesting: 2}, want: "limits.zip_nesting"},
	} {
		_, err := contents(c.file, c.keys, c.limits)
		if text := fmt.Sprint(err, " ", fault.HintOf(err)); fault.ExitCode(err) != 3 || !strings.Contains(text, c.want) {
			t.Errorf("%s: got %q, want %q", name, text, c.want)
		}
	}
	if _, err := contents(three, nil, settings.Limits{Members: 3, ZipNesting: 1, UnzippedBytes: int64(3 * len(document))}); err != nil {
		t.Errorf("exactly at the limits: %v", err)
	}
}

func TestCountsMembersWithoutLoadingTheDirectory(t *testing.T) {
	file := drop.Zip(slices.Repeat([]drop.Member{{Name: "x/"}}, 70_000)...)
	if got := declaredMembers(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))); got != 70_000 {
		t.Errorf("got %d", got)
	}
}

func TestDamageNeverChangesADocument(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		document := drop.R151(1, strings.Repeat("7", rapid.IntRange(0, 9000).Draw(t, "digits")))
		file := drop.Encrypt(rapid.SampledFrom(ring()).Draw(t, "key"), zipOf("a.xml", document))
		at := rapid.IntRange(64, len(file)-1).Draw(t, "at")
		for _, damaged := range [][]byte{drop.Flip(file, at), file[:at]} {
			got, err := contents(damaged, ring(), settings.Limits{})
			if err == nil && (len(got) != 1 || !strings.HasSuffix(got[0], "="+string(document))) {
				t.Fatalf("accepted %q", got)
			}
			if err != nil && (fault.ExitCode(err) != 3 || strings.Contains(err.Error(), "no key")) {
				t.Fatalf("blamed on something else: %v", err)
			}
		}
	})
}

func FuzzWalk(f *testing.F) {
	plain := zipOf("a.xml", drop.R151(1, "1"))
	for _, seed := range [][]byte{plain, zipOf("in.zip", plain), zipOf("in.zip", drop.Archive(1)), drop.Zip(), nil} {
		f.Add(seed)
	}
	limits := settings.Limits{UnzippedBytes: 1 << 20, Members: 20}
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, form := range [][]byte{file, drop.Encrypt(drop.Legacy(), file), drop.Encrypt(drop.Current(), file)} {
			found, err := contents(form, ring(), limits)
			if err != nil && (fault.ExitCode(err) != 3 || fault.HintOf(err) == "") {
				t.Fatalf("not a reject with a next step: %v", err)
			}
			if len(found) > limits.Members || len(strings.Join(found, "")) > 1<<20+2*len(form)+10 {
				t.Fatalf("went past the limits with %d documents", len(found))
			}
		}
	})
}
