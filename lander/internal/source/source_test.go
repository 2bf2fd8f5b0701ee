package source

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"flux/internal/dev/sftptest"
	"flux/internal/fault"
	"flux/internal/secret"
	"flux/internal/settings"
)

func TestMain(m *testing.M) {
	_ = os.Unsetenv("SSH_AUTH_SOCK") // the developer's own agent stays out of it
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError checks an error's exit code, and words of its text or hint.
func wantError(t *testing.T, err error, class fault.Class, words ...string) {
	t.Helper()
	if fault.ExitCode(err) != int(class) {
		t.Fatalf("got %v with exit code %d, want %d", err, fault.ExitCode(err), class)
	}
	text := err.Error() + "\n" + fault.HintOf(err)
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is missing from: %s", word, text)
		}
	}
	if strings.Contains(text, sftptest.Password) {
		t.Errorf("the password shows in: %s", text)
	}
}

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(content)
	return content
}

func folder(t *testing.T, files map[string][]byte) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		must(t, os.WriteFile(path, content, 0o600))
	}
	return root
}

func connect(t *testing.T, from settings.Source, silence time.Duration) Source {
	t.Helper()
	src, err := NewSFTP(from, Patience{Silence: silence, Pause: time.Millisecond})
	must(t, err)
	t.Cleanup(func() { _ = src.Close() })
	return src
}

func list(t *testing.T, src Source) map[string]File {
	t.Helper()
	files, err := src.List(t.Context())
	must(t, err)
	byName := map[string]File{}
	for _, file := range files {
		byName[file.Name] = file
	}
	return byName
}

// fetchAll fetches every file at once, and returns their contents by name.
func fetchAll(t *testing.T, src Source) map[string][]byte {
	t.Helper()
	var mu sync.Mutex
	var wg sync.WaitGroup
	contents := map[string][]byte{}
	for name, file := range list(t, src) {
		if file.Skip != "" || file.Err != nil {
			continue
		}
		wg.Go(func() {
			var content bytes.Buffer
			if err := src.Fetch(t.Context(), file, &content); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			contents[name] = content.Bytes()
		})
	}
	wg.Wait()
	return contents
}

type opener func(t *testing.T, root string) Source

func overSFTP(opts sftptest.Options) opener {
	return func(t *testing.T, root string) Source { return connect(t, sftptest.Start(t, root, opts).Source(), 0) }
}

func TestEverySource(t *testing.T) {
	sources := map[string]opener{
		"local": func(t *testing.T, root string) Source {
			src, err := NewLocal(settings.Source{URL: root})
			must(t, err)
			return src
		},
		"sftp":                     overSFTP(sftptest.Options{}),
		"sftp with short reads":    overSFTP(sftptest.Options{ShortReads: 5000}),
		"sftp that drops the line": overSFTP(sftptest.Options{DropAfter: 1 << 20}),
		"openssh":                  overOpenSSH,
	}
	for name, open := range sources {
		t.Run(name, func(t *testing.T) {
			t.Run("fetches nested files", func(t *testing.T) { fetchesNestedFiles(t, open) })
			t.Run("notices a file that changes", func(t *testing.T) { noticesChanges(t, open) })
			t.Run("accounts for links and hidden entries", func(t *testing.T) { accountsForOddEntries(t, open) })
		})
	}
}

func fetchesNestedFiles(t *testing.T, open opener) {
	want := map[string][]byte{"empty": {}, "a b.zip": noise(100), "é.zip": noise(packetBytes), "big.zip": noise(chunkBytes + 70_001)}
	root := folder(t, map[string][]byte{"empty": {}, "a b.zip": want["a b.zip"], "x/é.zip": want["é.zip"], "x/y/z/big.zip": want["big.zip"]})
	if got := fetchAll(t, open(t, root)); !maps.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("the %d files fetched differ from the %d written", len(got), len(want))
	}
}

func noticesChanges(t *testing.T, open opener) {
	root := folder(t, map[string][]byte{"grows": noise(100), "shrinks": noise(100_000), "goes": noise(100)})
	src := open(t, root)
	files := list(t, src)
	must(t, os.Truncate(filepath.Join(root, "grows"), 101))
	must(t, os.Truncate(filepath.Join(root, "shrinks"), 50_000))
	must(t, os.Remove(filepath.Join(root, "goes")))
	for name, cause := range map[string]string{"grows": "still being uploaded", "shrinks": "still being uploaded", "goes": "cannot read this file"} {
		wantError(t, src.Fetch(t.Context(), files[name], &bytes.Buffer{}), fault.Rejected, cause)
	}
}

func accountsForOddEntries(t *testing.T, open opener) {
	root := folder(t, map[string][]byte{"real.zip": noise(10), ".git/config": nil})
	for link, target := range map[string]string{"link.zip": "real.zip", "loop": ".", "broken.zip": "nowhere"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	files := list(t, open(t, root))
	if len(files) != 5 || files["link.zip"].Size != 10 || files["link.zip"].Skip != "" || files["loop"].Skip == "" || files[".git"].Skip != "hidden" {
		t.Errorf("listed %+v", files)
	}
	wantError(t, files["broken.zip"].Err, fault.Rejected, "cannot read this link")
}

func TestArchiveNeverOverwrites(t *testing.T) {
	root := folder(t, map[string][]byte{"a.csv": []byte("new"), "b.csv": []byte("b"), "done/a.csv": []byte("old")})
	src, err := NewLocal(settings.Source{URL: root, ArchiveTo: filepath.Join(root, "done")})
	must(t, err)
	files, err := src.List(t.Context())
	must(t, err)
	if len(files) != 2 {
		t.Fatalf("the archive folder is listed: %+v", files)
	}
	must(t, os.WriteFile(filepath.Join(root, "b.csv"), []byte("changed since"), 0o600))
	for _, file := range files {
		must(t, src.Archive(file))
	}
	for path, want := range map[string]string{"a.csv": "", "done/a.csv": "old", "done/2/a.csv": "new", "b.csv": "changed since", "done/b.csv": ""} {
		if got, _ := os.ReadFile(filepath.Join(root, path)); string(got) != want {
			t.Errorf("%s holds %q, want %q", path, got, want)
		}
	}
}

func pathSetting(path string) settings.Path {
	return settings.Path{Secret: secret.New(path), Setting: "SFTP__KEY_FILE"}
}
