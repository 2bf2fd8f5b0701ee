package lander

import (
	"context"
	"time"

	"flux/internal/catalog"
	"flux/internal/store"
	"flux/lander/internal/convert"
)

// RefreshLayouts finds again how a family's landed documents are written, if that
// was never done or its dataset is now declared otherwise. Usually it reads nothing.
// It comes before a landing too, which finds the layouts of the new documents itself.
func RefreshLayouts(ctx context.Context, db *store.DB, flux *catalog.Catalog) error {
	recorded, err := store.Declarations(ctx, db)
	if err != nil {
		return err
	}
	changed := map[string]string{}
	for _, e := range flux.Entries() {
		declaration := "built in"
		if e.Dataset != nil {
			declaration = e.Dataset.Declaration
		}
		if recorded[e.Family] != declaration {
			changed[e.Family] = declaration
		}
	}
	if len(changed) == 0 {
		return nil
	}
	landed, err := store.NewestChanges(ctx, db)
	for _, e := range flux.Entries() {
		if err == nil && changed[e.Family] != "" && landed[e.Family] > 0 {
			err = refreshLayouts(ctx, db, e)
		}
	}
	if err != nil {
		return err
	}
	return store.RecordDeclarations(ctx, db, changed)
}

func refreshLayouts(ctx context.Context, db *store.DB, e catalog.Entry) error {
	type document struct {
		id        string
		published *time.Time
		layout    convert.Layout
	}
	documents, err := store.Select(ctx, db, func(d *document) []any { return []any{&d.id, &d.published} },
		"select document_id, min(published_at) from "+store.Relation(store.Deliveries)+" where family = "+store.Literal(e.Family)+" group by all")
	if err != nil {
		return err
	}
	byID := map[string]*document{}
	for i, d := range documents {
		if byID[d.id] = &documents[i]; d.published == nil || e.Pattern != "" {
			documents[i].published = &time.Time{}
		}
	}
	err = store.EachSlice(ctx, db, e.Family, "", func(s store.StoredSlice) error {
		if d := byID[s.DocumentID]; d != nil {
			d.layout.NoteStored(s.Content, e, *d.published)
		}
		return nil
	})
	if err != nil {
		return err
	}
	layouts := map[string]string{}
	for _, d := range documents {
		if layout := d.layout.String(); layout != "" {
			layouts[d.id] = layout
		}
	}
	return db.RecordLayouts(ctx, e.Family, layouts)
}
