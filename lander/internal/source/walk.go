package source

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"flux/internal/filestamp"

	"golang.org/x/sync/errgroup"
)

// tree is a file system, local or remote.
type tree interface {
	stat(ctx context.Context, path string) (fs.FileInfo, error) // follows links
	readDir(ctx context.Context, path string) ([]fs.FileInfo, error)
	join(dir, name string) string
	location(path string) string
	// fatal tells the loss of the whole tree from trouble with one entry.
	fatal(err error) bool
}

// maxDepth ends a walk on a server whose folders loop.
const maxDepth = 64

// walk lists root, a file or a folder, reading several folders at once.
func walk(ctx context.Context, t tree, root string, concurrency int) ([]File, error) {
	info, err := t.stat(ctx, root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		file := describe(t, root, info.Name(), info)
		file.Alone = true
		return []File{file}, nil
	}
	w := &walker{tree: t, slots: make(chan struct{}, max(1, concurrency))}
	w.group, ctx = errgroup.WithContext(ctx)
	w.group.Go(func() error { return w.folder(ctx, root, 0) })
	err = w.group.Wait()
	return w.files, err
}

type walker struct {
	tree
	group *errgroup.Group
	slots chan struct{}

	mu    sync.Mutex
	files []File
}

func (w *walker) folder(ctx context.Context, dir string, depth int) error {
	if depth > maxDepth {
		return errors.New("folders are nested too deep")
	}
	w.slots <- struct{}{}
	defer func() { <-w.slots }()
	entries, err := w.readDir(ctx, dir)
	if err != nil {
		return err
	}
	for _, info := range entries {
		path := w.join(dir, info.Name())
		file := describe(w.tree, path, info.Name(), info)
		switch {
		case strings.HasPrefix(info.Name(), "."):
			file.Skip = "hidden"
		case info.IsDir():
			w.group.Go(func() error { return w.keep(file, "folder", w.folder(ctx, path, depth+1)) })
			continue
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := w.stat(ctx, path)
			if err != nil {
				if err := w.keep(file, "link", err); err != nil {
					return err
				}
				continue
			}
			if file = describe(w.tree, path, info.Name(), target); target.IsDir() {
				file.Skip = "a link to a folder, which is followed only when given as a source"
			}
		}
		w.add(file)
	}
	return nil
}

// keep lists an entry that could not be read, if the walk can go on without it.
func (w *walker) keep(file File, what string, err error) error {
	if err == nil || w.fatal(err) {
		return err
	}
	file.Skip, file.Err = "", unreadable(what, err)
	w.add(file)
	return nil
}

func (w *walker) add(file File) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files = append(w.files, file)
}

func describe(t tree, path, name string, info fs.FileInfo) File {
	file := File{
		Name: strings.ToValidUTF8(name, "\uFFFD"), Location: strings.ToValidUTF8(t.location(path), "\uFFFD"),
		Path: path, Size: info.Size(), ModTime: info.ModTime(), Changed: filestamp.Changed(info), Info: info,
	}
	if !info.Mode().IsRegular() {
		file.Skip = "not a regular file"
	}
	return file
}

// reason is an error without the path, which the caller names already.
func reason(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}
