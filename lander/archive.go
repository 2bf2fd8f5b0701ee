package lander

import (
	"cmp"
	"time"

	"flux/internal/catalog"
	"flux/lander/internal/convert"
	"flux/lander/internal/source"
)

// status is a file's state in the ledger.
type status string

const (
	landed   status = "landed"
	rejected status = "rejected"
	ignored  status = "ignored"
	unknown  status = "unknown" // nothing in it is a known flux
)

// archive is a file of a source, zip or not, and what became of it.
type archive struct {
	source.File
	name catalog.Name

	status    status // empty until it has been read
	documents []*document
	leftOut   []string // members that are no known flux
	keys      []string // labels of those that opened it

	member, cause, hint string // why it did not land
	leftOutUnder        string // digest of the catalogue, if anything was left out

	cleanup []func()
}

// document is a member of an archive, ready to be stored.
type document struct {
	id, family, code string
	member           string
	name             catalog.Name // what member says
	createdAt        time.Time    // from its header
	entries          int64
	bytes            int64 // of JSON
	paths            []string
	slices           func(yield func(convert.Slice) error) error

	isNew bool // set by the writer: it had never landed before
}

func newArchive(file source.File, c *catalog.Catalog) *archive {
	a := &archive{File: file, name: c.ParseName(file.Name)}
	a.name.PublishedAt = firstTime(file.PublishedAt, a.name.PublishedAt)
	return a
}

// publishedAt and sequence place a delivery in the total order.
func (a *archive) publishedAt(d *document) time.Time {
	return firstTime(a.name.PublishedAt, d.name.PublishedAt, d.createdAt)
}

func (a *archive) sequence(d *document) int64 {
	if a.name.Sequence >= 0 {
		return a.name.Sequence
	}
	return d.name.Sequence
}

// flux is the exact code, from the content or else the name.
func (a *archive) flux() string {
	if len(a.documents) > 0 {
		return cmp.Or(a.documents[0].code, a.name.Code)
	}
	return a.name.Code
}

// published is the time of the archive as a whole.
func (a *archive) published() time.Time {
	if len(a.documents) > 0 {
		return a.publishedAt(a.documents[0])
	}
	return a.name.PublishedAt
}

func (a *archive) bytes() (total int64) {
	for _, d := range a.documents {
		total += d.bytes
	}
	return total
}

// discard frees the memory and temporary files of the documents.
func (a *archive) discard() {
	for _, free := range a.cleanup {
		free()
	}
	a.documents, a.cleanup = nil, nil
}

func firstTime(times ...time.Time) time.Time {
	for _, t := range times {
		if !t.IsZero() {
			return t
		}
	}
	return time.Time{}
}
