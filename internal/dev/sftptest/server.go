// Package sftptest runs a read-only SFTP server on loopback, with the faults
// that real ones have. It is for tests only.
package sftptest

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"flux/internal/secret"
	"flux/internal/settings"
)

// The only account.
const (
	User     = "supplier"
	Password = "s3cr/et@pass"
)

// Options says how the server behaves. The zero value is a sound server that
// takes the password.
type Options struct {
	Interactive bool          // asks for the password as a question, and only so
	Key         ssh.PublicKey // takes this key, and no password
	Ciphers     []string      // offers only these

	Mute       bool   // accepts connections, then says nothing
	StallAt    int64  // never answers a read from this offset on
	DropAfter  int64  // closes each connection once it has served so many bytes
	ShortReads int    // returns at most so many bytes for a read
	Forbidden  string // base name of a file or folder that may not be read
	NoFstat    bool   // refuses to describe a regular file
}

// Server serves a folder as its root, until the test ends.
type Server struct {
	Address    string
	KnownHosts string // a file that trusts its Ed25519 key; it also has an ECDSA one
	HostKey    ssh.PublicKey

	Connections atomic.Int64
	MostOpen    atomic.Int64 // the most files that were open at once

	opts   Options
	root   string
	config *ssh.ServerConfig
	open   atomic.Int64
}

// Start serves root.
func Start(t *testing.T, root string, opts Options) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	s := &Server{Address: listener.Addr().String(), opts: opts, root: root, config: configure(opts)}

	_, private, err := ed25519.GenerateKey(rand.Reader)
	check(t, err)
	other, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	for _, key := range []any{other, private} {
		signer, err := ssh.NewSignerFromKey(key)
		check(t, err)
		s.config.AddHostKey(signer)
		s.HostKey = signer.PublicKey()
	}
	s.KnownHosts = filepath.Join(t.TempDir(), "known_hosts")
	check(t, os.WriteFile(s.KnownHosts, []byte(knownhosts.Line([]string{s.Address}, s.HostKey)+"\n"), 0o600))

	var serving sync.WaitGroup
	serving.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			s.Connections.Add(1)
			serving.Go(func() {
				<-t.Context().Done()
				_ = conn.Close()
			})
			if !opts.Mute {
				serving.Go(func() { s.serve(conn, t.Context().Done()) })
			}
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		serving.Wait()
	})
	return s
}

// Source returns the settings that reach the server's root with the password.
func (s *Server) Source() settings.Source {
	url := "sftp://" + User + "@" + s.Address + "/"
	return settings.Source{Name: url, URL: url, Password: secret.New(Password), KnownHosts: settings.Path{Secret: secret.New(s.KnownHosts), Setting: "SFTP__KNOWN_HOSTS"}}
}

func configure(opts Options) *ssh.ServerConfig {
	config := &ssh.ServerConfig{Config: ssh.Config{Ciphers: opts.Ciphers}}
	admit := func(conn ssh.ConnMetadata, ok bool) (*ssh.Permissions, error) {
		if !ok || conn.User() != User {
			return nil, errors.New("refused")
		}
		return &ssh.Permissions{}, nil
	}
	switch {
	case opts.Key != nil:
		config.PublicKeyCallback = func(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			return admit(conn, bytes.Equal(key.Marshal(), opts.Key.Marshal()))
		}
	case opts.Interactive:
		config.KeyboardInteractiveCallback = func(conn ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			answers, err := ask("", "", []string{"Password: "}, []bool{false})
			return admit(conn, err == nil && answers[0] == Password)
		}
	default:
		config.PasswordCallback = func(conn ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) {
			return admit(conn, string(password) == Password)
		}
	}
	return config
}

func (s *Server) serve(conn net.Conn, ended <-chan struct{}) {
	defer func() { _ = conn.Close() }()
	_, channels, requests, err := ssh.NewServerConn(conn, s.config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offered := range channels {
		channel, requests, err := offered.Accept()
		if err != nil {
			return
		}
		go func() {
			for request := range requests {
				_ = request.Reply(request.Type == "subsystem", nil)
			}
		}()
		f := &files{Server: s, conn: conn, ended: ended}
		_ = sftp.NewRequestServer(channel, sftp.Handlers{FileGet: f, FileList: f, FilePut: f, FileCmd: f}).Serve()
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
