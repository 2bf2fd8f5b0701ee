// Package trace leads from a meter or a file's name back to what Enedis sent.
package trace

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/store"
)

// Origin is what the ledger holds under a name or a document id.
type Origin struct {
	Archives  []Archive  `json:"archives"`
	Documents []Document `json:"documents"`
}

// Archive is a file met at a source, whether or not it landed.
type Archive struct {
	Name        string     `json:"name"`
	Location    string     `json:"location"`
	Size        int64      `json:"size"`
	Status      string     `json:"status"`
	PublishedAt *time.Time `json:"published_at"`
	SeenAt      *time.Time `json:"seen_at"`
	Cause       *string    `json:"cause"`
	Hint        *string    `json:"hint"`
	Kept        *string    `json:"kept"` // the SHA-256 of its bytes, if they are stored
}

// Document is a landed document.
type Document struct {
	ID         string     `json:"document_id"`
	Name       string     `json:"file_name"`
	Flux       string     `json:"flux"`
	Entries    int64      `json:"entries"`
	Deliveries []Delivery `json:"deliveries"`
	Tables     []string   `json:"tables"` // those built from its flux
	Faults     []string   `json:"faults"` // its values that could not be converted

	family string
}

// Delivery is one arrival of a document.
type Delivery struct {
	Archive     string     `json:"archive"`
	Member      string     `json:"member"`
	Location    string     `json:"location"`
	PublishedAt *time.Time `json:"published_at"`
	LandedAt    *time.Time `json:"landed_at"`
}

var idPrefix = regexp.MustCompile(`^[0-9a-f]{6,64}$`)

// Find looks for an archive or a member of that name, in any case and whatever
// its folder, then for a document whose id begins with it.
func Find(ctx context.Context, q store.Querier, name string) (o Origin, err error) {
	base := strings.ToLower(name[strings.LastIndexAny(name, `/\`)+1:])
	o.Archives, err = store.Select(ctx, q, func(a *Archive) []any {
		return []any{&a.Name, &a.Location, &a.Size, &a.Status, &a.PublishedAt, &a.SeenAt, &a.Cause, &a.Hint, &a.Kept}
	}, store.OverLedger(`select name, location, size, status, published_at, seen_at, cause, hint, to_json(archives) ->> 'kept'
		from archives where lower(name) = ? order by seen_at, location`), base)
	if err != nil {
		return o, err
	}
	for _, a := range o.Archives {
		inParis(a.PublishedAt, a.SeenAt)
	}
	o.Documents, err = documents(ctx, q, "? in (lower(archive), lower(parse_filename(member)))", base)
	if err != nil || len(o.Archives)+len(o.Documents) > 0 {
		return o, err
	}
	if idPrefix.MatchString(base) {
		o.Documents, err = documents(ctx, q, "starts_with(document_id, ?)", base)
	}
	switch {
	case err != nil || len(o.Documents) == 1:
		return o, err
	case len(o.Documents) > 1:
		return o, fault.Usage.Errorf("the ids of %d documents begin with %s", len(o.Documents), base).Hint("give more of the id")
	default:
		return o, notFound(ctx, q, name, base)
	}
}

func notFound(ctx context.Context, q store.Querier, name, base string) error {
	near, err := store.Column[string](ctx, q, store.OverLedger(`
		select name
		from (select name from archives union select member from deliveries)
		where contains(lower(name), $1) or levenshtein(lower(name), $1) <= 2
		order by levenshtein(lower(name), $1), name limit 1`), base)
	if err != nil {
		return err
	}
	missing := fault.Usage.Errorf("no meter, archive or document is known as %s", name)
	if len(near) > 0 {
		return missing.Hint("did you mean %s?", near[0])
	}
	return missing.Hint("give a PDL's 14 digits, a file's name, or at least 6 characters of a _document_id")
}

// documents returns those that have a delivery meeting the condition, each with
// all its deliveries.
func documents(ctx context.Context, q store.Querier, condition, argument string) ([]Document, error) {
	type row struct {
		document Document
		delivery Delivery
	}
	rows, err := store.Select(ctx, q, func(r *row) []any {
		d, v := &r.document, &r.delivery
		return []any{&d.ID, &d.Name, &d.Flux, &d.Entries, &d.family, (*store.Texts)(&d.Tables), (*store.Texts)(&d.Faults),
			&v.Archive, &v.Member, &v.Location, &v.PublishedAt, &v.LandedAt}
	}, store.OverLedger(`
		select d._document_id, d.file_name, d.flux_type, d.entries, d.family,
			(select list(name order by name) from models
				where schema_name <> 'flux_staging' and d.family in families),
			(select list_sort(list(distinct concat_ws(': ', pdl, detail)))
				from bad_values f where f._document_id = d._document_id),
			v.archive, v.member, v.location, v.published_at, v.landed_at
		from documents d join deliveries v on v.document_id = d._document_id
		where d._document_id in (select document_id from deliveries where `+condition+`)
		order by d.file_name, d.first_rank, v.published_at nulls first, v.sequence nulls first, v.archive, v.member`), argument)

	found := []Document{}
	for _, r := range rows {
		if len(found) == 0 || found[len(found)-1].ID != r.document.ID {
			found = append(found, r.document)
		}
		inParis(r.delivery.PublishedAt, r.delivery.LandedAt)
		last := &found[len(found)-1]
		last.Deliveries = append(last.Deliveries, r.delivery)
	}
	return found, err
}

func inParis(instants ...*time.Time) {
	for _, t := range instants {
		if t != nil {
			*t = t.In(output.Paris())
		}
	}
}

// WriteRaw writes the document as it landed: one JSON value for each slice, in order.
func (d Document) WriteRaw(ctx context.Context, q store.Querier, w io.Writer) error {
	found := false
	err := store.EachSlice(ctx, q, d.family, d.ID, func(slice store.StoredSlice) error {
		found = true
		_, err := w.Write(append(bytes.TrimSpace(slice.Content), '\n'))
		return err
	})
	if err == nil && !found {
		return fault.Failed.Errorf("%s has been erased", d.Name).Hint("only an earlier backup has its content")
	}
	return err
}
