package lander

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander/internal/convert"
	"flux/lander/internal/source"
)

// Converted is a document that another program has already laid out as JSON.
type Converted struct {
	Table           string // raw_<family>
	Archive, Member string
	ModTime         time.Time
	JSON            func() (string, error)
}

// Adopt lands converted documents, as coming from location. Of opts, it uses Catalog and Limits.
//
// A document that is already there, landed or adopted, is not stored again, and Land will
// not store again one that was adopted. The error and the report mean what they do for Land.
func Adopt(ctx context.Context, db *store.DB, location string, documents []Converted, opts Options) (Report, error) {
	opts.Catalog = cmp.Or(opts.Catalog, catalog.Builtin())
	ad := &adopter{Options: opts, db: db, location: location, report: NewReport(false)}
	err := ad.all(ctx, documents)
	ad.report.sort()
	return ad.report, err
}

// adopter is one call of Adopt.
type adopter struct {
	Options
	db       *store.DB
	location string
	report   Report

	landedAs  map[familyID]string // fingerprint to id, for documents that came with their bytes
	delivered map[[3]string]bool  // by id, archive and member
}

func (ad *adopter) all(ctx context.Context, documents []Converted) error {
	archives, err := ad.survey(ctx, documents)
	if err != nil {
		return err
	}
	w, err := store.NewWriter(ctx, ad.db)
	if err != nil {
		return err
	}
	g := &group{write: w.Write, committed: ad.report.add}
	defer g.discard()
	for _, members := range archives {
		a, err := ad.read(members)
		if err == nil && slices.ContainsFunc(a.documents, func(d *store.Document) bool { return !ad.delivered[[3]string{d.ID, a.Name, d.Member}] }) {
			err = g.add(ctx, a)
		} else {
			ad.report.Unchanged += min(len(a.documents), 1)
			a.discard()
		}
		if err != nil {
			return err
		}
	}
	return g.commit(ctx)
}

func (ad *adopter) entry(d Converted) (catalog.Entry, bool) {
	return ad.Catalog.Lookup(strings.TrimPrefix(d.Table, "raw_"))
}

// survey sorts the documents by archive, and learns what the database already holds of their families.
func (ad *adopter) survey(ctx context.Context, documents []Converted) (archives [][]Converted, err error) {
	if err := store.EnsureRawViews(ctx, ad.db, ad.Catalog.Families()); err != nil {
		return nil, err
	}
	keys, err := store.Select(ctx, ad.db, func(k *[3]string) []any { return []any{&k[0], &k[1], &k[2]} },
		"select document_id, archive, member from "+store.Relation(store.Deliveries))
	ad.delivered, ad.landedAs = map[[3]string]bool{}, map[familyID]string{}
	for _, key := range keys {
		ad.delivered[key] = true
	}
	index, tables := map[[2]string]int{}, map[string]bool{}
	for _, d := range documents {
		entry, known := ad.entry(d)
		switch {
		case tables[d.Table] || err != nil:
		case known:
			err = fingerprintLanded(ctx, ad.db, entry, ad.landedAs)
		default:
			ad.report.addUnknown(source.File{Name: d.Table, Location: ad.location}, notAFlux, false)
		}
		if tables[d.Table] = true; !known {
			continue
		}
		key := [2]string{d.Table, d.Archive}
		if _, met := index[key]; !met {
			index[key], archives = len(archives), append(archives, nil)
		}
		archives[index[key]] = append(archives[index[key]], d)
	}
	return archives, err
}

func (ad *adopter) read(members []Converted) (*archive, error) {
	a := newArchive(source.File{Name: members[0].Archive, Location: ad.location, ModTime: members[0].ModTime}, ad.Catalog)
	a.status = store.Landed
	kept := newHeld(store.PartBytes)
	a.cleanup = append(a.cleanup, kept.Close)
	for _, member := range members {
		d, err := ad.convert(a, member, kept)
		switch {
		case err == nil:
			a.documents = append(a.documents, d)
		case fault.ExitCode(err) == int(fault.Rejected):
			ad.report.Rejected = append(ad.report.Rejected, Reject{
				Archive: a.Name, Location: a.Location, Member: member.Member, PublishedAt: a.name.PublishedAt,
				Cause: "its content in " + member.Table + ": " + err.Error(), Hint: "land the archive itself, if you still have it",
			})
		default:
			return a, noRoom(err)
		}
	}
	return a, nil
}

func (ad *adopter) convert(a *archive, member Converted, kept *held) (*store.Document, error) {
	content, err := member.JSON()
	if err != nil {
		return nil, err
	}
	entry, _ := ad.entry(member)
	opts := convert.Options{Archive: a.Name, MaxDepth: ad.Limits.Depth}
	result, err := convert.Converted(strings.NewReader(content), member.Member, entry, ad.Catalog, opts)
	if err != nil {
		return nil, err
	}
	d := a.document(member.Member, ad.Catalog.ParseName(member.Member), result)
	d.ID = cmp.Or(ad.landedAs[familyID{d.Family, d.ID}], d.ID)
	return d, kept.keep(d, result)
}
