package lander

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander/internal/convert"
	"flux/lander/internal/source"
)

// importedFrom starts the location of all that was imported. The path of the
// database follows.
const importedFrom = "electricore:"

// Import takes over the landed documents of the electricore database at path,
// which it only reads. Of opts, it uses Catalog and Limits.
//
// A document that is already there, landed or imported, is not stored again,
// and Land will not store again one that was imported. The error and the report
// mean what they do for Land.
func Import(ctx context.Context, db *store.DB, path string, opts Options) (Report, error) {
	if opts.Catalog == nil {
		opts.Catalog = catalog.Builtin()
	}
	im := &importer{Options: opts, db: db, report: newReport(false)}
	err := withElectricore(ctx, db, path, func(from *electricore) error {
		im.from = from
		return im.all(ctx)
	})
	im.report.sort()
	return im.report, err
}

// importer is one call of Import.
type importer struct {
	Options
	db     *store.DB
	from   *electricore
	report Report

	landedAs  map[familyID]string // fingerprint to id, for documents that came with their bytes
	delivered map[deliveryKey]bool
}

func (im *importer) all(ctx context.Context) error {
	archives, err := im.list(ctx)
	if err != nil {
		return err
	}
	if err := im.survey(ctx, archives); err != nil {
		return err
	}
	w, err := newWriter(ctx, im.db)
	if err != nil {
		return err
	}
	g := &group{write: w.write, committed: func(a *archive) { im.report.add(a) }}
	defer g.discard()
	for _, members := range archives {
		a, err := im.read(ctx, members)
		if err == nil && slices.ContainsFunc(a.documents, func(d *document) bool { return !im.delivered[importKey(a, d)] }) {
			err = g.add(ctx, a)
		} else {
			im.report.Unchanged += min(len(a.documents), 1)
			a.discard()
		}
		if err != nil {
			return err
		}
	}
	return g.commit(ctx)
}

func importKey(a *archive, d *document) deliveryKey {
	return deliveryKey{family: d.family, id: d.id, archive: a.Name, member: d.member}
}

// list returns the rows to import, archive by archive.
func (im *importer) list(ctx context.Context) ([][]rawRow, error) {
	var archives [][]rawRow
	for _, table := range im.from.tables {
		entry, known := im.Catalog.Lookup(strings.TrimPrefix(table, "raw_"))
		if !known {
			im.report.addStranger(source.File{Name: table, Location: im.from.location}, notAFlux)
			continue
		}
		rows, err := im.from.rows(ctx, table, entry)
		if err != nil {
			return nil, err
		}
		index := map[string]int{}
		for _, row := range rows {
			if _, met := index[row.archive]; !met {
				index[row.archive], archives = len(archives), append(archives, nil)
			}
			archives[index[row.archive]] = append(archives[index[row.archive]], row)
		}
	}
	return archives, nil
}

// survey learns what the database already holds of the families to import.
func (im *importer) survey(ctx context.Context, archives [][]rawRow) error {
	var families []string
	for _, e := range im.Catalog.Entries() {
		families = append(families, e.Family)
	}
	if err := store.EnsureRawViews(ctx, im.db, families); err != nil {
		return err
	}
	keys, err := store.Select(ctx, im.db, func(k *deliveryKey) []any { return []any{&k.family, &k.id, &k.archive, &k.member} },
		"select family, document_id, archive, member from flux_private.deliveries")
	im.delivered, im.landedAs = map[deliveryKey]bool{}, map[familyID]string{}
	for _, key := range keys {
		im.delivered[key] = true
	}
	for _, e := range im.Catalog.Entries() {
		if err == nil && slices.ContainsFunc(archives, func(rows []rawRow) bool { return rows[0].entry.Family == e.Family }) {
			err = fingerprintLanded(ctx, im.db, e, im.landedAs)
		}
	}
	return err
}

// read converts an archive's rows. Unlike a zip, which can be fetched again, it
// is not rejected whole for one bad member: this may be the only copy.
func (im *importer) read(ctx context.Context, members []rawRow) (*archive, error) {
	a := newArchive(source.File{Name: members[0].archive, Location: im.from.location, ModTime: members[0].modified.Time}, im.Catalog)
	a.status = landed
	held := newShelf(store.PartBytes)
	a.cleanup = append(a.cleanup, held.Close)
	for _, row := range members {
		d, err := im.convert(ctx, row, held)
		switch {
		case err == nil:
			a.documents = append(a.documents, d)
		case fault.ExitCode(err) == int(fault.Rejected):
			im.report.Rejected = append(im.report.Rejected, Reject{
				Archive: a.Name, Location: a.Location, Member: row.member, PublishedAt: a.name.PublishedAt,
				Cause: "its content in " + row.table + ": " + err.Error(), Hint: "land the archive itself, if you still have it",
			})
		default:
			return a, noRoom(err)
		}
	}
	return a, nil
}

func (im *importer) convert(ctx context.Context, row rawRow, held *shelf) (*document, error) {
	content, err := im.from.content(ctx, row)
	if err != nil {
		return nil, err
	}
	opts := convert.Options{Archive: row.archive, MaxDepth: im.Limits.Depth}
	result, err := convert.Converted(strings.NewReader(content), row.member, *row.entry, im.Catalog, opts)
	if err != nil {
		return nil, err
	}
	d := &document{
		id: cmp.Or(im.landedAs[familyID{result.Family, result.ID}], result.ID), family: result.Family, code: result.Code,
		member: row.member, name: im.Catalog.ParseName(row.member),
		createdAt: result.CreatedAt, entries: result.Entries, paths: result.Paths,
	}
	return d, held.keep(d, result)
}
