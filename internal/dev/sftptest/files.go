package sftptest

import (
	"io"
	"io/fs"
	"net"
	"os"
	"path"
	"path/filepath"
	"sync/atomic"

	"github.com/pkg/sftp"
)

// files answers the requests of one connection.
type files struct {
	*Server
	conn   net.Conn
	ended  <-chan struct{}
	served atomic.Int64
}

func (f *files) local(r *sftp.Request) string {
	return filepath.Join(f.root, filepath.FromSlash(r.Filepath))
}

func (f *files) openFile(r *sftp.Request) (*os.File, error) {
	if path.Base(r.Filepath) == f.opts.Forbidden {
		return nil, sftp.ErrSSHFxPermissionDenied
	}
	return os.Open(f.local(r))
}

func (f *files) Filewrite(*sftp.Request) (io.WriterAt, error) {
	return nil, sftp.ErrSSHFxPermissionDenied
}

func (f *files) Filecmd(*sftp.Request) error { return sftp.ErrSSHFxPermissionDenied }

func (f *files) Filelist(r *sftp.Request) (sftp.ListerAt, error) {
	if r.Method != "List" {
		info, err := os.Stat(f.local(r))
		if err == nil && f.opts.NoFstat && !info.IsDir() {
			err = sftp.ErrSSHFxOpUnsupported
		}
		return listing{info}, err
	}
	dir, err := f.openFile(r)
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	entries, err := dir.Readdir(0)
	return listing(entries), err
}

type listing []fs.FileInfo

func (l listing) ListAt(into []fs.FileInfo, offset int64) (int, error) {
	if offset >= int64(len(l)) {
		return 0, io.EOF
	}
	return copy(into, l[offset:]), nil
}

func (f *files) Fileread(r *sftp.Request) (io.ReaderAt, error) {
	file, err := f.openFile(r)
	if err != nil {
		return nil, err
	}
	for open := f.open.Add(1); ; {
		if most := f.MostOpen.Load(); open <= most || f.MostOpen.CompareAndSwap(most, open) {
			return &download{files: f, file: file}, nil
		}
	}
}

type download struct {
	*files
	file *os.File
}

func (d *download) ReadAt(p []byte, offset int64) (int, error) {
	if d.opts.StallAt > 0 && offset >= d.opts.StallAt {
		<-d.ended
	}
	if d.opts.ShortReads > 0 {
		p = p[:min(len(p), d.opts.ShortReads)]
	}
	n, err := d.file.ReadAt(p, offset)
	if d.served.Add(int64(n)) > d.opts.DropAfter && d.opts.DropAfter > 0 {
		_ = d.conn.Close()
	}
	return n, err
}

func (d *download) Close() error {
	d.open.Add(-1)
	return d.file.Close()
}
