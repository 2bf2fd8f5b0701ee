package source

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/url"
	"path"
	"strings"

	"github.com/pkg/sftp"

	"flux/internal/fault"
	"flux/internal/settings"
)

const (
	packetBytes = 32 << 10
	chunkBytes  = 64 * packetBytes // what one transfer asks for at a time
)

// SFTP is a folder or a file on a server, reached over one connection.
type SFTP struct {
	link        *link
	origin      url.URL // without a path
	root        string
	concurrency int
}

// NewSFTP returns the source at an sftp:// URL. It connects on first use.
func NewSFTP(from settings.Source, patience Patience) (*SFTP, error) {
	address, err := url.Parse(from.URL)
	if err != nil || address.Hostname() == "" || address.User.Username() == "" {
		return nil, fault.Usage.Errorf("%s: not a complete SFTP address", cmp.Or(from.Setting, "the source")).Hint("write it as sftp://user@host:port/path")
	}
	root := address.Path
	if rest, home := strings.CutPrefix(root+"/", "/~/"); home {
		root = rest
	}
	s := &SFTP{
		origin:      url.URL{Scheme: "sftp", User: url.User(address.User.Username()), Host: address.Host},
		root:        path.Clean(root), // "." if empty
		concurrency: cmp.Or(from.Concurrency, 10),
	}
	s.link = newLink(login{
		Source: from, name: "sftp://" + address.Host, user: address.User.Username(),
		address: net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), "22")),
	}, patience)
	return s, nil
}

// List implements Source.
func (s *SFTP) List(ctx context.Context) ([]File, error) {
	files, err := walk(ctx, s, s.root, s.concurrency)
	if err != nil && !s.fatal(err) {
		return nil, fault.Failed.Errorf("%s: cannot be listed: %s", s.location(s.root), reason(err)).
			Hint("check the path and the account's rights; a path that starts with /~/ is relative to its home folder")
	}
	return files, err
}

// Fetch implements Source. After a lost connection it resumes where it was.
func (s *SFTP) Fetch(ctx context.Context, file File, w io.Writer) error {
	t := &transfer{file: file, w: w, link: s.link, buffer: make([]byte, min(file.Size, chunkBytes))}
	err := s.link.do(ctx, t.resume)
	if err != nil && !s.fatal(err) {
		return unreadable("file", err)
	}
	return cmp.Or(err, t.verdict)
}

// Close implements Source.
func (s *SFTP) Close() error {
	s.link.close()
	return nil
}

// transfer is the download of one file.
type transfer struct {
	file    File
	w       io.Writer
	link    *link
	buffer  []byte
	offset  int64
	verdict error // a failure that another connection would not mend
}

func (t *transfer) resume(client *sftp.Client) error {
	remote, err := client.Open(t.file.Path)
	if err != nil {
		return err
	}
	defer func() { _ = remote.Close() }()

	// Asked alongside the data, this costs no round trip.
	grown := make(chan bool, 1)
	go func() {
		n, _ := remote.ReadAt(make([]byte, 1), t.file.Size)
		grown <- n > 0
	}()
	for t.offset < t.file.Size {
		wanted := t.buffer[:min(int64(len(t.buffer)), t.file.Size-t.offset)]
		n, err := remote.ReadAt(wanted, t.offset)
		if n > 0 {
			if _, t.verdict = t.w.Write(wanted[:n]); t.verdict != nil {
				break
			}
			t.offset += int64(n)
			t.link.progressed()
		}
		if errors.Is(err, sftp.ErrSSHFxConnectionLost) || err != nil && !errors.Is(err, io.EOF) {
			return err // a lost connection wraps io.EOF too
		}
		if n == 0 {
			t.verdict = changedWhileRead()
			break
		}
		if n < len(wanted) {
			// Concurrent reads take a short reply for the end of the file.
			// Reads of one packet do not.
			t.buffer = t.buffer[:min(len(t.buffer), packetBytes)]
		}
	}
	if <-grown && t.verdict == nil {
		t.verdict = changedWhileRead()
	}
	return nil
}

func (s *SFTP) stat(ctx context.Context, path string) (info fs.FileInfo, err error) {
	err = s.link.do(ctx, func(client *sftp.Client) (err error) {
		info, err = client.Stat(path)
		return err
	})
	return info, err
}

func (s *SFTP) readDir(ctx context.Context, path string) (entries []fs.FileInfo, err error) {
	err = s.link.do(ctx, func(client *sftp.Client) (err error) {
		entries, err = client.ReadDir(path)
		return err
	})
	return entries, err
}

func (s *SFTP) join(dir, name string) string { return path.Join(dir, name) }

func (s *SFTP) location(file string) string {
	if !path.IsAbs(file) {
		file = path.Join("/~", file)
	}
	return s.origin.String() + file
}

func (s *SFTP) fatal(err error) bool {
	_, gaveUp := errors.AsType[*fault.Error](err)
	return gaveUp || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
