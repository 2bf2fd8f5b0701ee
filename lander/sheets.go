package lander

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander/internal/convert"
	"flux/lander/internal/workbook"
)

// sheets converts a workbook: a dataset's into one document, and any other into one for each sheet of a known flux.
func (m *members) sheets(member string, archive *zip.Reader) (documents []*store.Document, err error) {
	book, err := workbook.Open(archive)
	if other, isOther := errors.AsType[workbook.OtherFormat](err); isOther {
		return nil, m.otherFormat(member, string(other))
	}
	if err != nil {
		return nil, err
	}
	defer book.Close()
	add := func(parts ...workbook.Part) error {
		text := book.CSV(parts...)
		d, err := m.convert(member, text, parts[0].Sheet)
		_ = text.Close()
		if err != nil {
			return err
		}
		documents = append(documents, d)
		return book.CheckComputed(parts...)
	}
	if entry, _ := m.catalog.Lookup(m.catalog.ParseName(m.convertAs(member)).Family); entry.Dataset != nil {
		parts, err := datasetSheets(book, entry)
		if err == nil {
			err = add(parts...)
		}
		return documents, err
	}
	seems := ""
	for _, sheet := range book.Sheets() {
		err := add(workbook.Part{Sheet: sheet})
		if err != nil && !errors.Is(err, convert.ErrUnknown) {
			return nil, err
		}
		seems = cmp.Or(seems, convert.Seems(err))
	}
	if len(documents) == 0 {
		return nil, convert.Unknown(cmp.Or(seems, "a workbook with no sheet of daily energies, peaks or load curve from Enedis"))
	}
	return documents, nil
}

// datasetSheets returns the sheet that `records` names, or else all that have a declared column.
// They must have one header, which is given once.
func datasetSheets(book *workbook.Book, e catalog.Entry) (parts []workbook.Part, err error) {
	var names, first []string
	differ, mostDeclared := false, 0
	for _, sheet := range book.Sheets() {
		if e.Repeats != "" && catalog.Fold(sheet) != catalog.Fold(e.Repeats) {
			continue
		}
		var lines [][]string
		err := book.Rows(sheet, func(cells []string) bool { lines = append(lines, cells); return len(lines) < convert.SampleLines })
		if err != nil {
			return nil, err
		}
		at, declared, found := convert.DatasetHeader(lines, e.Dataset.Columns)
		switch {
		case !found || declared < mostDeclared:
		case len(parts) == 0 || declared > mostDeclared:
			parts, names, first, differ, mostDeclared = []workbook.Part{{Sheet: sheet}}, []string{sheet}, catalog.FoldAll(lines[at]), false, declared
		default:
			parts, names = append(parts, workbook.Part{Sheet: sheet, Skip: at + 1}), append(names, sheet)
			differ = differ || !slices.Equal(first, catalog.FoldAll(lines[at]))
		}
	}
	switch {
	case len(parts) == 0:
		return nil, fault.Rejected.Errorf("dataset %s: the workbook has no such sheet, or no row in it", e.Family).Hint("`records:` in flux.yaml names the sheet")
	case differ:
		return nil, fault.Rejected.Errorf("dataset %s: the workbook holds several tables%s", e.Family, fault.Private(": "+strings.Join(names, ", "))).
			Hint("say which sheet has the rows in flux.yaml, with `records: NAME`")
	}
	return parts, nil
}
