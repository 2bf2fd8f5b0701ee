package demo

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flux/internal/catalog"
	"flux/internal/fault"
)

// written returns a drop's archives by base name.
func written(t *testing.T, opts Options) map[string][]byte {
	t.Helper()
	dir := t.TempDir()
	if err := WriteDrop(t.Context(), dir, opts); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	archives := map[string][]byte{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		archives[filepath.Base(path)] = content
	}
	return archives
}

func TestOneMoreDayOnlyAddsArchives(t *testing.T) {
	shorter, longer := written(t, Options{Meters: 8, Days: 30}), written(t, Options{Meters: 8, Days: 31})
	for name, content := range shorter {
		if !bytes.Equal(content, longer[name]) {
			t.Errorf("%s has changed", name)
		}
	}
	// On 1 April: R64B, R151, R63B and X12, and the month's R15 and F15.
	if added := len(longer) - len(shorter); added != 6 {
		t.Errorf("%d archives added, want 6", added)
	}
}

func TestArchivesHaveKnownNamesAndWellFormedMembers(t *testing.T) {
	flux, families := catalog.Builtin(), map[string]bool{}
	for name, sealed := range written(t, Options{Meters: 8, Days: 35, PerDocument: 3}) {
		parsed := flux.ParseName(name)
		if families[parsed.Family] = true; !parsed.Known || parsed.SequenceKey == "" {
			t.Errorf("%s is not a known, numbered name", name)
		}
		archive, err := Open(sealed)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, member := range archive.File {
			content, err := fs.ReadFile(archive, member.Name)
			unmarshal := xml.Unmarshal
			if strings.HasSuffix(member.Name, ".json") {
				unmarshal = json.Unmarshal
			}
			if err != nil || unmarshal(content, &struct{}{}) != nil || !flux.ParseName(member.Name).Known {
				t.Errorf("%s: %s is malformed or misnamed (%v)", name, member.Name, err)
			}
		}
	}
	if len(families) != 7 {
		t.Errorf("families %v, want 7", families)
	}
}

func TestFluxCanBeChosen(t *testing.T) {
	if archives := written(t, Options{Meters: 5, Days: 3, PerDocument: 2, Flux: []string{"r64"}}); len(archives) != 9 {
		t.Errorf("%d archives, want 3 a day", len(archives))
	}
	if err := WriteDrop(t.Context(), t.TempDir(), Options{Meters: 1, Days: 1, Flux: []string{"R99"}}); fault.ExitCode(err) != 2 {
		t.Errorf("an unknown flux gives %v", err)
	}
}
