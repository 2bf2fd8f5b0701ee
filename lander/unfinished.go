package lander

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/store"
)

// MarkUnfinished compares the documents that have come under a known name. One that is only the
// beginning of another was read during its upload, or has since gained lines, and gives no row.
func MarkUnfinished(ctx context.Context, db *store.DB, flux *catalog.Catalog) error {
	pairs, pending, err := store.Namesakes(ctx, db)
	if err != nil || !pending {
		return err
	}
	var unfinished []string
	for _, pair := range pairs {
		entry, _ := flux.Lookup(pair.Family)
		if slices.Contains(unfinished, pair.Short) || !pair.IsCSV && entry.Dataset == nil { // no other can be cut and stay valid
			continue
		}
		var shortErr, longErr error
		isStart := startsWith(records(ctx, db, entry, pair.Long, &longErr), records(ctx, db, entry, pair.Short, &shortErr), pair.OpenEnded)
		if err := errors.Join(shortErr, longErr); err != nil {
			return err
		}
		if isStart {
			unfinished = append(unfinished, pair.Short)
		}
	}
	return store.RecordUnfinished(ctx, db, unfinished)
}

// startsWith reports whether long is short and more. If short has no last line end, that line may be cut.
func startsWith(long, short iter.Seq[string], openEnded bool) bool {
	next, stop := iter.Pull(long)
	defer stop()
	cut := false
	for record := range short {
		other, found := next()
		if cut || !found {
			return false
		}
		if erased := record == "" || record == "{}"; erased || record == other {
			continue // what `flux forget` has emptied matches any record
		}
		if cut = openEnded && strings.HasPrefix(other, record); !cut {
			return false
		}
	}
	_, more := next()
	return cut || more
}

var errEnough = errors.New("enough")

// records yields a landed document's lines or, for JSON and XML, its records.
func records(ctx context.Context, db *store.DB, e catalog.Entry, id string, failure *error) iter.Seq[string] {
	return func(yield func(string) bool) {
		skip := 0
		err := store.EachSlice(ctx, db, e.Family, id, func(slice store.StoredSlice) error {
			var sheet struct{ Lignes [][]string }
			var texts []string
			if json.Unmarshal(slice.Content, &sheet) == nil && len(sheet.Lignes) > 0 {
				for _, line := range sheet.Lignes[skip:] {
					texts = append(texts, strings.Join(line, "\x00"))
				}
				skip = 1 // a later slice begins with a copy of the header
			} else if e.Dataset != nil {
				found, _ := e.Dataset.Records(slice.Content) // they passed when it landed
				for _, record := range found {
					texts = append(texts, string(record))
				}
			}
			if slices.ContainsFunc(texts, func(text string) bool { return !yield(text) }) {
				return errEnough
			}
			return nil
		})
		if !errors.Is(err, errEnough) {
			*failure = err
		}
	}
}
