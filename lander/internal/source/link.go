package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/pkg/sftp"

	"flux/internal/fault"
)

// Patience is how long a server is waited for. A zero field means the default.
type Patience struct {
	Silence time.Duration // with an answer due, at login or later
	Pause   time.Duration // before the first reconnection; it then doubles
}

// maxAttempts is how many connections in a row may fail with nothing gained.
const maxAttempts = 4

// link keeps one connection to a server, and replaces it when it is lost.
type link struct {
	login   login
	silence time.Duration
	gained  atomic.Bool // some work was done since the last failure

	mu       sync.Mutex
	session  *session
	pauses   *backoff.ExponentialBackOff
	failures int
	final    error // once set, the server is left alone
}

func newLink(l login, patience Patience) *link {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = cmp.Or(patience.Pause, 500*time.Millisecond), 2
	return &link{login: l, silence: cmp.Or(patience.Silence, 12*time.Second), pauses: pauses}
}

// do runs a request until the server answers it, be it with a refusal.
// Giving up is a *fault.Error.
func (l *link) do(ctx context.Context, request func(*sftp.Client) error) error {
	for {
		s, err := l.connect(ctx)
		if err != nil {
			return err
		}
		err = s.run(ctx, func() error { return request(s.client) })
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil || isRefusal(err) {
			l.progressed()
			return err
		}
		l.mu.Lock()
		if l.session == s {
			l.session = nil
			s.close()
			l.failed(s.explain(err))
		}
		l.mu.Unlock()
	}
}

func isRefusal(err error) bool {
	_, status := errors.AsType[*sftp.StatusError](err)
	return status || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
}

func (l *link) progressed() { l.gained.Store(true) }

func (l *link) connect(ctx context.Context) (*session, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.session == nil && l.final == nil {
		if l.failures > 0 {
			select {
			case <-time.After(l.pauses.NextBackOff()):
			case <-ctx.Done():
			}
		}
		s, err := dial(ctx, l.login, l.silence)
		_, hopeless := errors.AsType[*fault.Error](err)
		switch {
		case err == nil:
			l.session = s
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case hopeless: // trying bad credentials again could lock the account
			l.final = err
		default:
			l.failed(err)
		}
	}
	return l.session, l.final
}

// failed counts a lost connection. The caller holds mu.
func (l *link) failed(cause error) {
	if l.gained.Swap(false) {
		l.failures = 0
		l.pauses.Reset()
	}
	if l.failures++; l.failures == maxAttempts {
		l.final = fault.Failed.Errorf("%s: gave up after %d attempts: %s", l.login.name, maxAttempts, cause.Error()).
			Hint("check the address, the network and the server; what has landed is kept, and the next run goes on from there")
	}
}

func (l *link) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.session != nil {
		l.session.close()
		l.session = nil
	}
}
