package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"flux/cmd"
	drop "flux/internal/dev/droptest"
	"flux/internal/dev/sftptest"
)

// mistypings returns a text with each character of its syntax left out, doubled, or replaced, in turn.
func mistypings(text string) (all []string) {
	for i, c := range text {
		if strings.ContainsRune(":=@/ \n", c) {
			for _, instead := range []string{"", string(c) + string(c), ";", " *", `"`} {
				all = append(all, text[:i]+instead+text[i+1:])
			}
		}
	}
	return all
}

// TestNoSecretIsShownWhateverTheTypo has a marker in every secret.
func TestNoSecretIsShownWhateverTheTypo(t *testing.T) {
	if testing.Short() { // not slow(t): it changes the folder and the environment, so it runs alone
		t.Skip("runs the command")
	}
	const marker, key = "Zq7Marker", "c0ffee11c0ffee11c0ffee11c0ffee11"
	var mutex sync.Mutex
	var seen bytes.Buffer
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		_, _ = io.Copy(&seen, r.Body)
	}))
	defer hook.Close()
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("SSH_AUTH_SOCK", "")
	server := sftptest.Start(t, t.TempDir(), sftptest.Options{})
	t.Setenv("SFTP__KNOWN_HOSTS", server.KnownHosts)
	// Hosts are spliced in after the typo, so that none makes another one.
	fill := strings.NewReplacer("HOOK", hook.URL, "SERVER", server.Address, "SECRET", marker, "HEX", key)
	const alerts = "webhook: HOOK/SECRET\nheartbeat: HOOK/SECRET\n"
	files := map[string][]string{
		".env": slices.Concat(
			mistypings("SFTP__URL=sftp://me:SECRET@SERVER/in\nAES__TROUSSEAU__a__KEY=HEX\nAES__TROUSSEAU__a__IV=HEX\nSFTP__PASSWORD=SECRET\n"),
			mistypings("SFTP__KEY_FILE=SECRET\nECO2MIX__URL=HOOK\nSFTP__URL=sftp://me@SERVER/\n")),
		"flux.yaml": slices.Concat(
			mistypings(alerts+"sources:\n a:\n  url: sftp://me:SECRET@SERVER/in\n  password: SECRET\n  keys:\n   k:\n    key: HEX\n    iv: HEX\n"),
			mistypings("sources:\n a:\n  key_file: SECRET\n  known_hosts: SECRET\n  url: sftp://me@SERVER/\n")),
	}
	for name, variants := range files {
		for _, text := range variants {
			drop.Write(t, ".", ".env", nil)
			drop.Write(t, ".", "flux.yaml", []byte(fill.Replace(alerts)))
			drop.Write(t, ".", name, []byte(fill.Replace(text)))
			var out bytes.Buffer
			cmd.Run(t.Context(), []string{"run", "--json"}, cmd.Streams{Stdout: &out, Stderr: &out})
			mutex.Lock()
			if all := out.String() + seen.String(); strings.Contains(all, marker) || strings.Contains(all, key[:12]) {
				t.Errorf("with this %s:\n%s\nflux says:\n%s", name, text, all)
			}
			seen.Reset()
			mutex.Unlock()
		}
	}
	stored, _ := filepath.Glob("flux.duckdb*")
	for _, path := range stored {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(marker)) {
			t.Errorf("%s holds a secret", path)
		}
	}
}
