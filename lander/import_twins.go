package lander

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"flux/internal/catalog"
	"flux/internal/store"
	"flux/lander/internal/convert"
)

// familyID is a document's id, or its fingerprint, within a family.
type familyID struct{ family, id string }

// fingerprintLanded adds a family's stored documents to ids, a part at a time.
func fingerprintLanded(ctx context.Context, db *store.DB, e catalog.Entry, ids map[familyID]string) error {
	parts, err := store.Parts(ctx, db, e.Family)
	if err != nil {
		return err
	}
	var order []string
	prints := map[string]*convert.Fingerprint{}
	for _, p := range parts {
		type slice struct {
			id      string
			content []byte
		}
		stored, err := store.Select(ctx, db, func(s *slice) []any { return []any{&s.id, &s.content} },
			"select _document_id, content::varchar from "+partTable(p.Name)+" order by _document_id, _slice")
		if err != nil {
			return err
		}
		for _, s := range stored {
			if prints[s.id] == nil {
				prints[s.id], order = convert.NewFingerprint(e.Repeats), append(order, s.id)
			}
			prints[s.id].Add(s.content)
		}
	}
	for _, id := range slices.Backward(order) {
		ids[familyID{e.Family, prints[id].String()}] = id
	}
	return nil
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
		"select distinct family, document_id from flux_private.deliveries where starts_with(location, ?)", importedFrom)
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
		return errors.Join(err, result.Close())
	}
	if all.ids[familyID{result.Family, fingerprint}] {
		result.ID = fingerprint
	}
	return nil
}

// dropImportedTwins leaves one ledger row to an archive that was both imported and landed.
func dropImportedTwins(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, `delete from flux_private.archives
		where starts_with(location, $1) and name in (
			select name from flux_private.archives where status = 'landed' and not starts_with(location, $1)
		)`, importedFrom)
	return err
}
