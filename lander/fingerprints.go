package lander

import (
	"context"
	"slices"

	"flux/internal/catalog"
	"flux/internal/store"
	"flux/lander/internal/convert"
)

// familyID is a document's id, or its fingerprint, within a family.
type familyID struct{ family, id string }

// fingerprintLanded adds a family's stored documents to ids.
func fingerprintLanded(ctx context.Context, db *store.DB, e catalog.Entry, ids map[familyID]string) error {
	var order []string
	prints := map[string]*convert.Fingerprint{}
	err := store.EachSlice(ctx, db, e.Family, "", func(s store.StoredSlice) error {
		if prints[s.DocumentID] == nil {
			prints[s.DocumentID], order = convert.NewFingerprint(e.Repeats), append(order, s.DocumentID)
		}
		prints[s.DocumentID].Add(s.Content)
		return nil
	})
	for _, id := range slices.Backward(order) {
		ids[familyID{e.Family, prints[id].String()}] = id
	}
	return err
}

// imports is the documents that were imported. One that was not there before
// has its fingerprint for an id, which is how its original is known when it lands.
type imports struct {
	families map[string]bool
	ids      map[familyID]bool
}

func loadImports(ctx context.Context, db *store.DB) (imports, error) {
	all := imports{map[string]bool{}, map[familyID]bool{}}
	rows, err := store.Select(ctx, db, func(k *familyID) []any { return []any{&k.family, &k.id} },
		"select distinct family, document_id from "+store.Relation(store.Deliveries)+" where starts_with(location, ?)", store.ImportedFrom)
	for _, key := range rows {
		all.families[key.family], all.ids[key] = true, true
	}
	return all, err
}

// adopt gives a result the id of the imported document that says the same, if any.
func (all imports) adopt(result *convert.Result) error {
	if !all.families[result.Family] {
		return nil
	}
	fingerprint, err := result.Fingerprint()
	if err != nil {
		result.Close()
		return err
	}
	if all.ids[familyID{result.Family, fingerprint}] {
		result.ID = fingerprint
	}
	return nil
}
