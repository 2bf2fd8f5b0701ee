package audit

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"

	"flux/internal/store"
)

var sqlComment = regexp.MustCompile(`(?m)^\s*--.*$`)

// newElements reports what neither Enedis's schemas nor a model names. Of a new
// branch it reports the top alone.
func (a *auditor) newElements(ctx context.Context) error {
	type element struct {
		family, path, flux, file string
		published                *time.Time
	}
	elements, err := store.Select(ctx, a.q, func(e *element) []any { return []any{&e.family, &e.path, &e.flux, &e.file, &e.published} }, query("elements"))
	unknown := map[string]bool{}
	for _, e := range elements { // a parent sorts before its children
		entry, declared := a.Catalog.Lookup(e.family)
		if !declared || entry.Knows(e.path) || a.modelNames(e.family, path.Base(e.path)) {
			continue
		}
		unknown[e.family+"/"+e.path] = true
		if !unknown[path.Dir(e.family+"/"+e.path)] {
			a.add(Finding{Type: "new_element", NeedsPerson: true, Flux: e.flux, Date: e.published, subject: e.family + "/" + e.path,
				Detail: fmt.Sprintf("%s: %s, as in %s", e.flux, e.path, e.file),
				Next:   "the documents are landed whole: name the element in a model, and `flux linearize` recovers its history"})
		}
	}
	return err
}

// modelNames reports whether a model that reads a family's documents names an element.
func (a *auditor) modelNames(family, element string) bool {
	word := func(text string) *regexp.Regexp {
		return regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(text) + `(\W|$)`)
	}
	raw, name := word("raw_"+family), word(element)
	for _, text := range a.Models {
		if text = sqlComment.ReplaceAllString(text, ""); raw.MatchString(text) && name.MatchString(text) {
			return true
		}
	}
	return false
}

// unread reports the documents that have entries, and no row in any table.
func (a *auditor) unread(ctx context.Context) error {
	type table struct{ schema, name string }
	tables, err := store.Select(ctx, a.q, func(t *table) []any { return []any{&t.schema, &t.name} }, query("document_tables"))
	if err != nil || len(tables) == 0 {
		return err
	}
	var withRows []string
	for _, t := range tables {
		withRows = append(withRows, "select distinct _document_id from "+store.Ident(t.schema)+"."+store.Ident(t.name))
	}
	return a.listing("no_row", true, "with with_rows as ("+strings.Join(withRows, " union all ")+") from ("+query("unread")+")")(ctx)
}
