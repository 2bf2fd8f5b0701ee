package lander

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander/internal/convert"
	"flux/lander/internal/source"
)

// archive is a file of a source, zip or not, and what became of it.
type archive struct {
	source.File
	name catalog.Name

	status     store.Status // empty until it has been read
	documents  []*store.Document
	leftOut    []string // members that are no known flux
	badMembers int
	keyLabels  []string        // of those that opened it
	kept       *store.Document // its own bytes, if it cannot be read whole
	keptID     string          // or those that an earlier run kept
	named      bool            // on the command line
	seems      string          // what it is, if no known flux

	member, cause, hint string // why it did not land
	leftOutUnder        string // digest of the catalogue, if anything was left out

	cleanup []func()
}

func newArchive(file source.File, c *catalog.Catalog) *archive {
	a := &archive{File: file, name: c.ParseName(file.Name)}
	a.name.PublishedAt = firstTime(file.PublishedAt, a.name.PublishedAt)
	return a
}

// document describes a converted member, and gives it its place in the total order.
func (a *archive) document(member string, name catalog.Name, result *convert.Result) *store.Document {
	d := &store.Document{
		ID: result.ID, Family: result.Family, Code: result.Code, Member: member, Entries: result.Entries, Paths: result.Paths,
		PublishedAt: firstTime(a.name.PublishedAt, name.PublishedAt, result.CreatedAt), Sequence: a.name.Sequence,
		Part: name.Part, Parts: name.Parts, OpenEnded: result.OpenEnded, Overwritten: a.name.ByPattern || name.ByPattern,
	}
	if d.Sequence < 0 {
		d.Sequence = name.Sequence
	}
	return d
}

// flux is the exact code, from the content or else the name.
func (a *archive) flux() string {
	if len(a.documents) > 0 {
		return cmp.Or(a.documents[0].Code, a.name.Code)
	}
	return a.name.Code
}

// row is the archive as the ledger takes it.
func (a *archive) row() *store.Archive {
	row := &store.Archive{
		Name: a.Name, Location: a.Location, Size: a.Size, ModifiedAt: a.ModTime, ChangedAt: a.Changed, Status: a.status, Flux: a.flux(), PublishedAt: a.name.PublishedAt,
		SequenceKey: a.name.SequenceKey, Sequence: a.name.Sequence, Part: a.name.Part, Parts: a.name.Parts, NameKnown: a.name.Known,
		Cause: fault.Local(a.cause), Hint: fault.Local(a.hint), LeftOutUnder: a.leftOutUnder, Documents: a.documents, Kept: a.kept, KeptID: a.keptID,
	}
	if len(a.documents) > 0 {
		row.PublishedAt = a.documents[0].PublishedAt
	}
	switch {
	case a.status == store.Landed && len(a.leftOut) > 0:
		row.Cause = "left out: " + strings.Join(a.leftOut, ", ")
	case a.member != "":
		row.Cause = a.member + ": " + row.Cause
	}
	return row
}

func (a *archive) bytes() (total int64) {
	for _, d := range a.documents {
		total += d.Bytes
	}
	if a.kept != nil {
		total += a.kept.Bytes
	}
	return total
}

func (a *archive) hasNewDocument() bool {
	return slices.ContainsFunc(a.documents, func(d *store.Document) bool { return d.IsNew })
}

// discard frees the memory and temporary files of the documents.
func (a *archive) discard() {
	for _, free := range a.cleanup {
		free()
	}
	a.documents, a.kept, a.cleanup = nil, nil, nil
}

func firstTime(times ...time.Time) time.Time {
	for _, t := range times {
		if !t.IsZero() {
			return t
		}
	}
	return time.Time{}
}
