package source

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/crypto/ssh/knownhosts"

	"flux/internal/dev/sftptest"
	"flux/internal/fault"
	"flux/internal/secret"
)

// keyPair writes a private key, locked if there is a passphrase.
func keyPair(t *testing.T, passphrase string) (string, ed25519.PrivateKey, ssh.PublicKey) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	block, err := ssh.MarshalPrivateKey(private, "")
	if passphrase != "" {
		block, err = ssh.MarshalPrivateKeyWithPassphrase(private, "", []byte(passphrase))
	}
	must(t, err)
	path := filepath.Join(t.TempDir(), "id")
	must(t, os.WriteFile(path, pem.EncodeToMemory(block), 0o600))
	sshPublic, err := ssh.NewPublicKey(public)
	must(t, err)
	return path, private, sshPublic
}

func startAgent(t *testing.T, key ed25519.PrivateKey) {
	t.Helper()
	ring := agent.NewKeyring()
	must(t, ring.Add(agent.AddedKey{PrivateKey: key}))
	dir, err := os.MkdirTemp("", "agent") // a socket's path must be short
	must(t, err)
	listener, err := net.Listen("unix", filepath.Join(dir, "s"))
	must(t, err)
	t.Cleanup(func() { _ = errors.Join(listener.Close(), os.RemoveAll(dir)) })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = agent.ServeAgent(ring, conn)
		}
	}()
	t.Setenv("SSH_AUTH_SOCK", listener.Addr().String())
}

func TestLogsIn(t *testing.T) {
	root := folder(t, map[string][]byte{"a.zip": noise(10)})
	plain, private, public := keyPair(t, "")
	locked, _, lockedPublic := keyPair(t, "open sesame")
	for name, c := range map[string]struct {
		server            sftptest.Options
		password, keyFile string
		agent             bool
	}{
		"password":             {password: sftptest.Password},
		"keyboard-interactive": {server: sftptest.Options{Interactive: true}, password: sftptest.Password},
		"key file":             {server: sftptest.Options{Key: public}, keyFile: plain},
		"locked key file":      {server: sftptest.Options{Key: lockedPublic}, keyFile: locked, password: "open sesame"},
		"agent":                {server: sftptest.Options{Key: public}, agent: true},
	} {
		t.Run(name, func(t *testing.T) {
			if c.agent {
				startAgent(t, private)
			}
			server := sftptest.Start(t, root, c.server)
			from := server.Source()
			from.Password, from.KeyFile = secret.New(c.password), pathSetting(c.keyFile)
			if got := fetchAll(t, connect(t, from, 0)); len(got["a.zip"]) != 10 || server.Connections.Load() != 1 {
				t.Errorf("fetched %v over %d connections", got, server.Connections.Load())
			}
		})
	}
}

func TestRefusalsAreNotRetried(t *testing.T) {
	locked, _, stranger := keyPair(t, "open sesame")
	for name, c := range map[string]struct {
		server      sftptest.Options
		password    string
		keyFile     string
		knownHosts  func(*sftptest.Server) string
		class       fault.Class
		connections int64
		words       []string
	}{
		"wrong password":     {password: "wrong", class: fault.Failed, connections: 1, words: []string{"authentication failed", "SFTP__PASSWORD"}},
		"wrong answer":       {server: sftptest.Options{Interactive: true}, password: "wrong", class: fault.Failed, connections: 1, words: []string{"authentication failed"}},
		"no credentials":     {class: fault.Failed, connections: 1, words: []string{"authentication failed"}},
		"no passphrase":      {keyFile: locked, class: fault.Usage, words: []string{locked, "passphrase"}},
		"only an old cipher": {server: sftptest.Options{Ciphers: []string{ssh.InsecureCipherTripleDESCBC}}, class: fault.Failed, connections: 1, words: []string{"3des-cbc", "aes128-ctr"}},
		"changed host key": {
			knownHosts: func(s *sftptest.Server) string { return knownhosts.Line([]string{s.Address}, stranger) },
			password:   sftptest.Password, class: fault.Failed, connections: 1, words: []string{"host key has changed", "SHA256:", "known_hosts:1"},
		},
		"revoked host key": {
			knownHosts: func(s *sftptest.Server) string {
				line := knownhosts.Line([]string{s.Address}, s.HostKey)
				return line + "\n@revoked " + line
			},
			password: sftptest.Password, class: fault.Failed, connections: 1, words: []string{"revoked"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := sftptest.Start(t, t.TempDir(), c.server)
			from := server.Source()
			from.Password, from.KeyFile = secret.New(c.password), pathSetting(c.keyFile)
			if c.knownHosts != nil {
				must(t, os.WriteFile(from.KnownHosts.Reveal(), []byte(c.knownHosts(server)+"\n"), 0o600))
			}
			_, err := connect(t, from, 0).List(t.Context())
			wantError(t, err, c.class, c.words...)
			if got := server.Connections.Load(); got != c.connections {
				t.Errorf("%d connections, want %d", got, c.connections)
			}
		})
	}
}

func TestUnknownHostIsTrustedByTheLineInTheHint(t *testing.T) {
	from := sftptest.Start(t, folder(t, map[string][]byte{"a.zip": nil}), sftptest.Options{}).Source()
	must(t, os.Remove(from.KnownHosts.Reveal()))
	_, err := connect(t, from, 0).List(t.Context())
	wantError(t, err, fault.Failed, "unknown host key", "SHA256:", "SFTP__KNOWN_HOSTS")

	_, line, _ := strings.Cut(fault.HintOf(err), "\n")
	must(t, os.WriteFile(from.KnownHosts.Reveal(), []byte(line+"\n"), 0o600))
	if files := list(t, connect(t, from, 0)); len(files) != 1 {
		t.Errorf("listed %v", files)
	}
}

func TestGivesUpOnAMuteServer(t *testing.T) {
	server := sftptest.Start(t, t.TempDir(), sftptest.Options{Mute: true})
	_, err := connect(t, server.Source(), 100*time.Millisecond).List(t.Context())
	wantError(t, err, fault.Failed, server.Address, "gave up after 4 attempts")
}

func TestGivesUpOnAStalledTransfer(t *testing.T) {
	server := sftptest.Start(t, folder(t, map[string][]byte{"a.zip": noise(100_000)}), sftptest.Options{StallAt: 50_000})
	file := list(t, connect(t, server.Source(), 0))["a.zip"]
	err := connect(t, server.Source(), 250*time.Millisecond).Fetch(t.Context(), file, &bytes.Buffer{})
	wantError(t, err, fault.Failed, "gave up after 4 attempts")
}

func TestCancellingEndsAStalledTransfer(t *testing.T) {
	server := sftptest.Start(t, folder(t, map[string][]byte{"a.zip": noise(100_000)}), sftptest.Options{StallAt: 1})
	src := connect(t, server.Source(), time.Hour)
	file := list(t, src)["a.zip"]
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := src.Fetch(ctx, file, &bytes.Buffer{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestReportsWhatItMayNotRead(t *testing.T) {
	root := folder(t, map[string][]byte{"secret/a.zip": nil, "open/secret": noise(5), "open/b.zip": noise(5)})
	from := sftptest.Start(t, root, sftptest.Options{Forbidden: "secret", NoFstat: true}).Source()
	src := connect(t, from, 0)
	files, err := src.List(t.Context())
	must(t, err)
	if len(files) != 3 {
		t.Fatalf("listed %+v", files)
	}
	for _, file := range files {
		switch file.Path {
		case "/secret":
			wantError(t, file.Err, fault.Rejected, "cannot read this folder", "permission denied")
		case "/open/secret":
			wantError(t, src.Fetch(t.Context(), file, &bytes.Buffer{}), fault.Rejected, "permission denied")
		default:
			must(t, src.Fetch(t.Context(), file, &bytes.Buffer{}))
		}
	}
	for _, root := range []string{"secret", "missing"} {
		wrong := from
		wrong.URL += root
		_, err = connect(t, wrong, 0).List(t.Context())
		wantError(t, err, fault.Failed, wrong.URL, "cannot be listed")
	}
}
