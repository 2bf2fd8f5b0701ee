// Package source lists and fetches files, wherever they are.
package source

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"flux/internal/fault"
)

// Source is a place that holds files. Its methods may be called concurrently.
type Source interface {
	// List returns every file. An error means that the source as a whole
	// cannot be read; trouble with one entry goes in its File.
	List(ctx context.Context) ([]File, error)
	// Fetch writes all of a file to w. An error of class fault.Rejected
	// concerns that file alone; any other ends the run on this source.
	Fetch(ctx context.Context, file File, w io.Writer) error
	Close() error
}

// File is an entry of a listing.
type File struct {
	Name     string // base name
	Location string // absolute path or URL, without secrets
	Path     string // what the source needs to fetch it
	Size     int64
	ModTime  time.Time
	Changed  time.Time   // a local file's ctime, which no copy can preserve
	Info     fs.FileInfo // tells a local file from all others; may be nil
	Alone    bool        // it is the source itself

	PublishedAt time.Time // if set, overrides the time in the name
	Refetch     bool      // fetched on every run, whatever the ledger says; its source has chosen the days

	Skip string // why it is not a file to read, if it is not
	Err  error  // why it cannot be read, if it cannot
}

// ErrNothingNew is what Fetch gives for a file that was only listed in case it had changed.
var ErrNothingNew = errors.New("nothing new")

func changedWhileRead() error {
	return fault.Rejected.Errorf("incomplete: its size changed while it was read, so it is probably still being uploaded").
		Hint("the next run tries it again")
}

func unreadable(what string, cause error) error {
	return fault.Rejected.Errorf("cannot read this %s: %s", what, reason(cause)).
		Hint("check that it is still there and that this account may read it; the next run tries it again")
}
