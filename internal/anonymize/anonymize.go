// Package anonymize writes landed documents back as files that can be shared.
// It keeps the fields that are known to be safe, and replaces all the others.
package anonymize

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/read/trace"
	"flux/internal/store"
)

// maxBytes is far more than anyone would review.
const maxBytes = 16 << 20

// File is a document in the form that it came in.
type File struct {
	Name    string
	Content []byte
}

// Documents returns the landed documents that have these archive names, member
// names or ids. A value gets the same stand-in wherever it is, names included.
// If pdl is not empty, the entries of other meters are left out.
func Documents(ctx context.Context, q store.Querier, c *catalog.Catalog, names []string, pdl string) ([]File, error) {
	documents, err := find(ctx, q, names)
	if err != nil {
		return nil, err
	}
	r, found := newReplacer(), false
	var files []File
	for _, d := range documents {
		entry, _ := c.Lookup(d.Flux)
		if len(entry.Names) == 0 {
			return nil, fault.Usage.Errorf("%s: no field of %s is known to be safe", d.Name, d.Flux).
				Hint("only Enedis flux can be anonymized; copy the file into a case's input/ yourself")
		}
		collected := &collector{entry: entry, pdl: pdl}
		if err := d.WriteRaw(ctx, q, collected); err != nil {
			return nil, fmt.Errorf("%s: %w", d.Name, err)
		}
		found = found || pdl == "" || collected.document.holds(pdl)
		file := r.file(collected.document, entry)
		file.Name = r.fileName(d.Name, d.Flux, c) + file.Name
		if slices.ContainsFunc(files, func(other File) bool { return other.Name == file.Name }) {
			file.Name = fmt.Sprintf("%d_%s", len(files)+1, file.Name)
		}
		files = append(files, file)
	}
	if !found {
		return nil, fault.Usage.Errorf("meter %s is not in %s", pdl, strings.Join(names, ", ")).Hint("`flux trace %s` shows where it is", pdl)
	}
	return files, nil
}

func find(ctx context.Context, q store.Querier, names []string) (documents []trace.Document, err error) {
	for _, name := range names {
		origin, err := trace.Find(ctx, q, name)
		if err != nil {
			return nil, err
		}
		if len(origin.Documents) == 0 {
			return nil, fault.Usage.Errorf("%s has not landed", name).Hint("`flux trace %s` says why", name)
		}
		for _, d := range origin.Documents {
			if !slices.ContainsFunc(documents, func(other trace.Document) bool { return other.ID == d.ID }) {
				documents = append(documents, d)
			}
		}
	}
	return documents, nil
}

// file returns a document's anonymous content, with only an extension for a name.
func (r *replacer) file(document *value, entry catalog.Entry) File {
	var out bytes.Buffer
	if lines := document.field(csvLines); lines != nil {
		writeCSV(&out, r.lines(lines, entry))
		return File{".csv", out.Bytes()}
	}
	r.walk(document, "", "")
	if len(entry.Roots) == 0 {
		writeJSON(&out, document, "")
		return File{".json", append(out.Bytes(), '\n')}
	}
	// The root is not stored, and all those of a flux land alike.
	out.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	writeXML(&out, entry.Roots[0], document, "")
	return File{".xml", out.Bytes()}
}

// collector puts a document's slices, one for each Write, back together.
type collector struct {
	entry    catalog.Entry
	pdl      string
	document *value
}

func (c *collector) Write(text []byte) (int, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	slice, err := decode(decoder)
	if err != nil {
		return 0, err
	}
	isCSV := slice.field(csvLines) != nil
	lists := c.entryLists(slice)
	for _, list := range lists {
		if isCSV && c.document != nil {
			list.items = list.items[1:] // the header, again
		}
		list.items = slices.DeleteFunc(list.items, func(entry *value) bool {
			return c.pdl != "" && !c.entry.Whole && !entry.holds(c.pdl) && (!isCSV || !isHeader(entry.cells()))
		})
	}
	if c.document == nil {
		c.document = slice
	} else if len(lists) > 0 {
		first := c.entryLists(c.document)[0]
		first.items = append(first.items, lists[0].items...)
	}
	if c.document.size() > maxBytes {
		return 0, fault.Usage.Errorf("too large for a golden case").Hint("keep one meter with --pdl")
	}
	return len(text), nil
}

// entryLists returns the arrays that hold a document's repeating element.
func (c *collector) entryLists(document *value) []*value {
	if lines := document.field(csvLines); lines != nil {
		return []*value{lines}
	}
	if document.kind == array {
		return []*value{document}
	}
	var lists []*value
	holders := []*value{document}
	for name := range strings.SplitSeq(c.entry.Repeats, "/") {
		lists = nil
		for _, holder := range holders {
			if list := holder.field(name); list != nil && list.kind == array {
				lists = append(lists, list)
			}
		}
		holders = nil
		for _, list := range lists {
			holders = append(holders, list.items...)
		}
	}
	return lists
}
