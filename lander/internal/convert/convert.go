// Package convert turns one XML, JSON or CSV document into the JSON that is
// landed, and says which flux it is. It reads its input once, in bounded memory.
package convert

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/lander/internal/spool"
)

const (
	defaultDepth      = 100
	defaultSliceBytes = 4 << 20
)

// ErrUnknown means that a file is not of any known flux.
var ErrUnknown = errors.New("not a known flux")

type unknownError struct{ seems string }

func (unknownError) Error() string { return ErrUnknown.Error() }
func (unknownError) Unwrap() error { return ErrUnknown }

// Unknown is ErrUnknown, with what the file seems to be.
func Unknown(seems string) error { return unknownError{seems} }

// Seems returns what Unknown was given, or "".
func Seems(err error) string {
	unknown, _ := errors.AsType[unknownError](err)
	return unknown.seems
}

// Options tunes a conversion. A zero field means the default.
type Options struct {
	Archive    string // its name gives the flux where neither the content nor the member's name does
	Sheet      string // its name, if the text is that of a workbook's sheet
	MaxDepth   int
	SliceBytes int // a document above twice this, as JSON, is cut into slices of about this size
}

// Result is a converted document. Close it once its slices have been read.
type Result struct {
	ID           string // SHA-256 of the bytes read
	Family, Code string
	CreatedAt    time.Time // from the header; may be zero
	Entries      int64     // occurrences of the repeating element; for a CSV, the filled lines below its header
	Bytes        int64     // read
	Paths        []string  // its distinct element paths, sorted
	Layout       Layout
	OpenEnded    bool // a CSV whose last line has no end

	body    *body
	repeats string
}

// Slice is a document with only some occurrences of its repeating element.
type Slice struct {
	Number        int   // from 1
	FirstPosition int64 // of its first occurrence, in the whole document
	JSON          []byte
}

// Slices yields the document, in one slice unless it is large. The caller may
// keep each slice, and must not change it.
func (r *Result) Slices(yield func(Slice) error) error { return r.body.slices(yield) }

// Close releases the temporary file of a large document.
func (r *Result) Close() { r.body.spool.Close() }

// job is one conversion under way.
type job struct {
	in          *input
	body        *body
	catalog     *catalog.Catalog
	name        catalog.Name
	named       catalog.Entry // the entry that the name points to, if any
	claimed     bool          // the name is that of a document of that entry
	maxDepth    int
	base, sheet string
}

func newJob(name string, c *catalog.Catalog, opts Options) *job {
	j := &job{catalog: c, name: c.ParseName(name), base: name, sheet: opts.Sheet, maxDepth: cmp.Or(opts.MaxDepth, defaultDepth)}
	if j.claimed = j.name.Family != ""; !j.claimed {
		outer := c.ParseName(opts.Archive)
		j.name.Code, j.name.Family = outer.Code, outer.Family
	}
	j.named, _ = c.Lookup(j.name.Family)
	return j
}

// Document converts what r holds. name is the file's base name.
//
// A file of no known flux gives ErrUnknown. A broken document whose name or start shows a
// known flux gives an error of class Rejected, which leaves the name to the
// caller. An error of r is returned as it is.
func Document(r io.Reader, name string, c *catalog.Catalog, opts Options) (*Result, error) {
	j := newJob(name, c, opts)
	if j.name.Report {
		return nil, ErrUnknown
	}
	extension := strings.ToLower(path.Ext(name))
	if !j.isDataset() && !slices.Contains([]string{".xml", ".json", ".csv", ".zip", ""}, extension) {
		j.claimed = false
	}

	return j.run(r, opts, func(space *workspace) (*Result, error) { return j.convert(extension, space) })
}

// Converted takes JSON that is already laid out as a landed document of entry
// e. name gives the exact code if the header does not. The result's ID is its
// fingerprint, since the bytes that it came from are not at hand.
func Converted(r io.Reader, name string, e catalog.Entry, c *catalog.Catalog, opts Options) (*Result, error) {
	j := newJob(name, c, opts)
	result, err := j.run(r, opts, func(*workspace) (*Result, error) {
		p := j.newJSONParser()
		p.watch(e)
		first := p.skipSpace()
		if first != '{' && first != '[' {
			return nil, p.unexpected("a JSON object")
		}
		p.root.repeats = first == '['
		if err := p.document(false); err != nil {
			return nil, err
		}
		return j.result(e, &p.tree, p.entries), nil
	})
	if err != nil {
		return nil, err
	}
	if result.ID, err = result.Fingerprint(); err != nil {
		result.Close()
		return nil, err
	}
	return result, nil
}

func (j *job) run(r io.Reader, opts Options, parse func(*workspace) (*Result, error)) (*Result, error) {
	space := workspaces.Get().(*workspace)
	j.in = newInput(r, space.input)
	j.body = &body{spool: spool.New(0), entries: space.entries[:0], sliceBytes: cmp.Or(opts.SliceBytes, defaultSliceBytes)}
	defer space.release(j)

	result, err := parse(space)
	if j.in.readErr != nil {
		err = j.in.readErr
	}
	if err == nil {
		err = j.finish(result)
	}
	if err != nil {
		j.body.spool.Close()
		return nil, err
	}
	return result, nil
}

func (j *job) convert(extension string, space *workspace) (*Result, error) {
	first := firstMark(j.in.head())
	switch {
	case j.sheet != "":
		return j.csv(true)
	case first == 0 && j.claimed:
		return nil, rejected("the file is empty")
	case j.isDataset() && (extension == ".csv" || extension == ".tsv"):
		return j.csv(true)
	case first == '<':
		return j.xml(space)
	case first == '{' || first == '[':
		return j.json()
	case j.claimed && (extension == ".xml" || extension == ".json"):
		if result, err := j.csv(true); err == nil && !j.name.ByPattern {
			return result, nil
		}
		return nil, rejected("line 1: not %s, though its name says so", strings.ToUpper(extension[1:]))
	default:
		return j.csv(extension == ".csv")
	}
}

// isDataset reports whether the name is that of a user's dataset, which may hold anything.
func (j *job) isDataset() bool {
	return j.name.ByPattern && j.named.Dataset != nil
}

func (j *job) finish(result *Result) error {
	entry, _ := j.catalog.Lookup(result.Family)
	if err := j.body.finish(entry.Whole); err != nil {
		return err
	}
	result.ID = hex.EncodeToString(j.in.sum.hash.Sum(nil))
	result.Bytes, result.body, result.repeats = j.in.sum.bytes, j.body, entry.Repeats
	if entry.Dataset == nil {
		return nil
	}
	if result.Layout.Header == 0 {
		if err := result.Slices(func(s Slice) error { return result.Layout.noteFields(s.JSON, entry) }); err != nil {
			return err
		}
	}
	if len(result.Layout.Names) == 0 {
		return nil
	}
	return entry.Dataset.Check(result.Layout.Names)
}

// firstMark returns the first byte that is not white space, or 0.
func firstMark(text []byte) byte {
	if text = bytes.TrimLeft(text, " \t\r\n"); len(text) > 0 {
		return max(text[0], 1)
	}
	return 0
}

func rejected(format string, args ...any) *fault.Error {
	return fault.Rejected.Errorf(format, args...).Hint("get the file again from its sender, or set it aside with `flux land --ignore NAME`")
}
