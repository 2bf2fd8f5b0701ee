package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/filestamp"
	"flux/internal/settings"
)

// Local is a folder, read recursively, or a single file.
type Local struct {
	root, archiveTo string
}

// NewLocal returns the source at a path. Its ArchiveTo, if not empty, is where
// Archive puts files; it is left out of the listing.
func NewLocal(from settings.Source) (*Local, error) {
	archiveTo := from.ArchiveTo
	root, err := filepath.Abs(from.URL)
	if err == nil && archiveTo != "" {
		archiveTo, err = filepath.Abs(archiveTo)
	}
	if err == nil && archiveTo != "" && within(root, archiveTo) {
		return nil, fault.Usage.Errorf("%s is inside its own archive folder", root).Hint("choose another archive folder")
	}
	if _, err := os.Stat(root); errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Usage.Errorf("%s: no such file or folder", cmp.Or(from.Setting, root)).
			Hint("a source is a folder, a file, sftp://user@host/path, or a name from flux.yaml")
	}
	return &Local{root: root, archiveTo: archiveTo}, err
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, dir+string(filepath.Separator))
}

// List implements Source.
func (l *Local) List(ctx context.Context) ([]File, error) {
	files, err := walk(ctx, l, l.root, 4)
	if err != nil {
		return nil, fault.Failed.Errorf("%s: cannot be listed: %s", l.root, reason(err)).Hint("check its permissions")
	}
	return slices.DeleteFunc(files, func(f File) bool { return f.Path == l.archiveTo }), nil
}

// Fetch implements Source.
func (l *Local) Fetch(ctx context.Context, file File, w io.Writer) error {
	f, err := os.Open(file.Path)
	if err != nil {
		return unreadable("file", err)
	}
	defer func() { _ = f.Close() }()

	buffer := make([]byte, min(file.Size+1, 1<<20))
	for read := int64(0); ctx.Err() == nil; {
		n, err := f.Read(buffer)
		read += int64(n)
		switch {
		case read > file.Size, errors.Is(err, io.EOF) && read < file.Size:
			return changedWhileRead()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return unreadable("file", err)
		}
		if _, err := w.Write(buffer[:n]); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Close implements Source.
func (l *Local) Close() error { return nil }

// Archive moves a file to the archive folder, unless it has changed since it
// was listed or may still be written to. If its name is taken, it goes in a numbered sub-folder, since a
// name carries a file's flux and date.
func (l *Local) Archive(file File) error {
	info, err := os.Stat(file.Path)
	if err == nil && (info.Size() != file.Size || !info.ModTime().Equal(file.ModTime) || mayBeWritten(file.Path, info)) {
		return nil
	}
	var owner aside.Rights
	if err == nil {
		owner, err = aside.RightsOf(filepath.Dir(file.Path))
	}
	for n, dir := 2, l.archiveTo; err == nil; n++ {
		if err = owner.MakeFolder(dir, 0o750); err != nil {
			break
		}
		if err = duplicate(file.Path, filepath.Join(dir, filepath.Base(file.Path))); !errors.Is(err, fs.ErrExist) {
			break
		}
		dir, err = filepath.Join(l.archiveTo, fmt.Sprint(n)), nil
	}
	if err == nil {
		err = os.Remove(file.Path)
	}
	if err != nil {
		return fault.Failed.Errorf("%s has landed, but cannot be moved to %s: %s", file.Location, l.archiveTo, reason(err)).
			Hint("check that both folders are writable; the next run tries again")
	}
	return nil
}

// quietTime is how long a file must have been left alone, where the system cannot tell whether it is open.
const quietTime = 10 * time.Minute

func mayBeWritten(path string, info fs.FileInfo) bool {
	if open, known := isOpenForWriting(path); known {
		return open
	}
	return time.Since(info.ModTime()) < quietTime || time.Since(filestamp.Changed(info)) < quietTime
}

// duplicate never overwrites. It copies where it cannot link.
func duplicate(from, to string) error {
	if info, err := os.Lstat(from); err == nil && info.Mode().IsRegular() {
		if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if rights, err := aside.RightsOf(from); err == nil {
		rights.GiveTo(to)
	}
	_, err = io.Copy(out, in)
	if err = errors.Join(err, out.Sync(), out.Close()); err != nil {
		_ = os.Remove(to)
	}
	return err
}

func (l *Local) stat(_ context.Context, path string) (fs.FileInfo, error) { return os.Stat(path) }
func (l *Local) join(dir, name string) string                             { return filepath.Join(dir, name) }
func (l *Local) location(path string) string                              { return path }
func (l *Local) fatal(err error) bool                                     { return errors.Is(err, context.Canceled) }

func (l *Local) readDir(ctx context.Context, path string) ([]fs.FileInfo, error) {
	if path == l.archiveTo || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	return dir.Readdir(0)
}
