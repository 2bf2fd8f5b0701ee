// Package workbook turns the sheets of an XLSX file into the rows that a CSV gives.
// It opens only the parts that say what the cells hold, and reads the large ones as streams.
package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"

	"flux/internal/fault"
)

const mainPart = "xl/workbook.xml"

// Book is an open workbook.
type Book struct {
	parts    map[string]*zip.File // by partName
	sheets   []sheet              // those that are not hidden
	texts    *sharedTexts
	formats  []format // by a cell's style
	from1904 bool     // its days are counted from that year
	stale    bool     // its writer asks for every formula to be computed on opening
	room     int64    // bytes of text that its sheets may still give

	uncomputed map[string]string // by sheet, the first cell met whose formula has no result
}

type sheet struct{ name, part string }

// OtherFormat is the error for a document that is a zip, as a workbook is. It says what that is.
type OtherFormat string

func (f OtherFormat) Error() string { return string(f) }

// ownMembers has, for each kind of zip that is one document, a member that only it has.
var ownMembers = []struct {
	name string
	kind OtherFormat
}{
	{"xl/workbook.bin", "a binary .xlsb workbook, which can be saved as .xlsx"},
	{"index/document.iwa", "a Numbers workbook, which can be saved as .xlsx"},
	{"[content_types].xml", "an Office document that is no .xlsx workbook"},
	{"mimetype", "an OpenDocument file, such as an .ods workbook, which can be saved as .xlsx"},
}

// IsOneDocument reports whether a zip is a workbook or the like, rather than an archive of files.
func IsOneDocument(archive *zip.Reader) bool {
	parts := partsOf(archive)
	return parts[mainPart] != nil || otherFormat(parts) != ""
}

func otherFormat(parts map[string]*zip.File) OtherFormat {
	for _, member := range ownMembers {
		if parts[member.name] != nil {
			return member.kind
		}
	}
	return ""
}

func partsOf(archive *zip.Reader) map[string]*zip.File {
	parts := map[string]*zip.File{}
	for _, member := range archive.File {
		parts[partName(member.Name)] = member
	}
	return parts
}

func partName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// Open reads a zip that IsOneDocument. The caller has checked its members. Close the book.
func Open(archive *zip.Reader) (*Book, error) {
	b := &Book{parts: partsOf(archive), texts: newSharedTexts(), room: 4 << 20, uncomputed: map[string]string{}}
	if b.parts[mainPart] == nil {
		return nil, otherFormat(b.parts)
	}
	if err := b.open(); err != nil {
		b.Close()
		return nil, damaged(err)
	}
	return b, nil
}

// Close discards the temporary files of a workbook that has many texts.
func (b *Book) Close() { b.texts.close() }

func (b *Book) open() error {
	links, err := b.readLinks()
	if err != nil {
		return err
	}
	if err := b.readSheetList(links); err != nil {
		return err
	}
	for _, link := range links {
		part := b.parts[link.part()]
		if part == nil { // a cell that needs it says so
			continue
		}
		switch link.kind() {
		case "styles":
			err = b.readFormats(link.part())
		case "sharedStrings":
			b.allowFor(part)
			err = b.readPart(link.part(), b.texts.load)
		case "worksheet":
			b.allowFor(part)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// allowFor bounds what a part gives, since a few shared texts, or cells far apart, could stand for gigabytes.
func (b *Book) allowFor(part *zip.File) { b.room += 100 * int64(part.UncompressedSize64) }

// link leads from the main part to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func (l link) kind() string { return path.Base(l.Type) }

func (l link) part() string {
	if strings.HasPrefix(l.Target, "/") {
		return partName(l.Target)
	}
	return path.Join(path.Dir(mainPart), partName(l.Target))
}

func (b *Book) readLinks() ([]link, error) {
	var list struct {
		Links []link `xml:"Relationship"`
	}
	err := b.readPart("xl/_rels/workbook.xml.rels", func(r *xmlReader) error { return r.decode(&list) })
	return list.Links, err
}

func (b *Book) readSheetList(links []link) error {
	var book struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnOpening bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := b.readPart(mainPart, func(r *xmlReader) error { return r.decode(&book) }); err != nil {
		return err
	}
	b.from1904, b.stale = book.Properties.From1904, book.Calculation.OnOpening
	byID := map[string]link{}
	for _, link := range links {
		byID[link.ID] = link
	}
	for _, one := range book.Sheets {
		if cmp.Or(one.State, "visible") != "visible" {
			continue
		}
		link, found := byID[one.Link]
		if !found {
			return fmt.Errorf("sheet %q is missing", one.Name)
		}
		if link.kind() == "worksheet" { // not a chart
			b.sheets = append(b.sheets, sheet{one.Name, link.part()})
		}
	}
	return nil
}

// Sheets returns the names of those that are not hidden.
func (b *Book) Sheets() []string {
	names := make([]string, len(b.sheets))
	for i, sheet := range b.sheets {
		names[i] = sheet.name
	}
	return names
}

// damaged blames the workbook, unless our own disk failed or the error has its own advice.
func damaged(err error) error {
	if _, ourDisk := errors.AsType[*fs.PathError](err); ourDisk || fault.HintOf(err) != "" {
		return err
	}
	return fault.Rejected.Errorf("the workbook cannot be read%s", fault.Private(": "+err.Error())).
		Hint("download it again, or open it and save it as .xlsx")
}

func overLimit(cause string) error {
	return fault.Rejected.Errorf("over the limit: %s", cause).Hint("save the sheet as CSV")
}
