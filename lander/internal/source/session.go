package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/pkg/sftp"
	"golang.org/x/crypto/ssh"
)

// session is one connection. Neither SSH nor SFTP has deadlines of its own, so
// a watchdog closes it when an answer is due and none comes.
type session struct {
	conn    net.Conn
	client  *sftp.Client
	silence time.Duration

	mu       sync.Mutex
	watchdog *time.Timer
	waiting  int
	timedOut bool
}

func dial(ctx context.Context, l login, silence time.Duration) (*session, error) {
	config, release, err := l.config()
	if err != nil {
		return nil, err
	}
	defer release()
	conn, err := (&net.Dialer{Timeout: silence}).DialContext(ctx, "tcp", l.address)
	if err != nil {
		return nil, err
	}
	s := &session{conn: conn, silence: silence}
	s.watchdog = time.AfterFunc(silence, func() {
		s.mu.Lock()
		s.timedOut = true
		s.mu.Unlock()
		s.close()
	})
	if err := s.run(ctx, func() error { return s.start(l, config) }); err != nil {
		s.close()
		return nil, s.explain(err)
	}
	return s, nil
}

func (s *session) start(l login, config *ssh.ClientConfig) error {
	conn, channels, requests, err := ssh.NewClientConn(s.conn, l.address, config)
	if err != nil {
		return l.refusal(err)
	}
	channel, err := ssh.NewClient(conn, channels, requests).NewSession()
	if err != nil {
		return err
	}
	in, inErr := channel.StdinPipe()
	out, outErr := channel.StdoutPipe()
	if err := errors.Join(inErr, outErr, channel.RequestSubsystem("sftp")); err != nil {
		return fmt.Errorf("starting SFTP: %w", err)
	}
	p := pipe{session: s, Reader: out, WriteCloser: in}
	s.client, err = sftp.NewClientPipe(p, p)
	return err
}

// run does work that waits for the server. Cancelling ctx ends the session.
func (s *session) run(ctx context.Context, work func() error) error {
	defer context.AfterFunc(ctx, s.close)()
	s.await(+1)
	defer s.await(-1)
	return work()
}

// await restarts the watchdog, or stops it if nothing is awaited any more.
func (s *session) await(waiting int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting += waiting; s.waiting > 0 {
		s.watchdog.Reset(s.silence)
	} else {
		s.watchdog.Stop()
	}
}

// explain names the silence, if that is what caused err.
func (s *session) explain(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timedOut {
		return fmt.Errorf("timed out: the server sent nothing for %s", s.silence)
	}
	return err
}

func (s *session) close() { _ = s.conn.Close() }

// pipe carries SFTP. Only its traffic feeds the watchdog: a server can keep
// SSH alive while its file system hangs.
type pipe struct {
	session *session
	io.Reader
	io.WriteCloser
}

func (p pipe) Read(b []byte) (int, error) {
	n, err := p.Reader.Read(b)
	p.session.await(0)
	return n, err
}

// Write hides io.EOF, which would pass for the end of a file or of a listing.
func (p pipe) Write(b []byte) (int, error) {
	n, err := p.WriteCloser.Write(b)
	if err != nil {
		return n, errors.New("connection lost")
	}
	return n, nil
}
