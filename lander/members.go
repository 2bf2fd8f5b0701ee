package lander

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/zip"

	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander/internal/convert"
	"flux/lander/internal/keyring"
	"flux/lander/internal/sniff"
	"flux/lander/internal/unpack"
)

// members converts what one archive holds.
type members struct {
	*reader
	*archive
	held *held
}

// unpack gives an archive the documents of its sound members. The error is that of the first other one, or of the whole.
func (r *reader) unpack(ctx context.Context, a *archive, file *io.SectionReader) error {
	if file.Size() == 0 {
		return errEmpty()
	}
	m := &members{r, a, newHeld(allowance(a))}
	a.cleanup = append(a.cleanup, m.held.Close)
	found, err := unpack.Walk(ctx, a.Name, file, unpack.Options{
		Keys: r.keys, Limits: r.limits,
		Skip: func(member string) bool {
			isWantedWorkbook := a.name.ByPattern && extension(member) == ".ods" // to be rejected, not passed over
			skip := foreign(member, r.catalog.ParseName(member)) != "" && !isWantedWorkbook
			if skip {
				a.leftOut = append(a.leftOut, member)
			}
			return skip
		},
		Optional: func(member string) bool { return !expected(member, r.catalog.ParseName(member)) },
		Visit: func(member string, head []byte, content io.Reader) (func(), error) {
			d, err := m.file(member, head, content)
			return m.outcome(member, []*store.Document{d}, err)
		},
		Workbook: func(member string, book *zip.Reader) (func(), error) {
			documents, err := m.sheets(member, book)
			return m.outcome(member, documents, err)
		},
	})
	if a.keyLabels, a.badMembers = found.Keys, found.Failed; err != nil {
		a.documents = nil
	}
	return cmp.Or(err, found.FirstFailure)
}

// outcome returns what to do once a member has passed its checksum.
func (m *members) outcome(member string, documents []*store.Document, err error) (func(), error) {
	if errors.Is(err, convert.ErrUnknown) {
		return func() { m.leftOut, m.seems = append(m.leftOut, member), cmp.Or(m.seems, convert.Seems(err)) }, nil
	}
	return func() { m.documents = append(m.documents, documents...) }, err
}

// convertAs returns the name that says what a member is. A dataset's pattern may name the zip, and so all that is in it.
func (m *members) convertAs(member string) string {
	if m.name.ByPattern && m.catalog.ParseName(member).Family == "" {
		return m.Name
	}
	return member
}

func (m *members) file(member string, head []byte, content io.Reader) (*store.Document, error) {
	if seems := sniff.OtherWorkbook(head); seems != "" {
		return nil, m.otherFormat(member, seems)
	}
	name := m.catalog.ParseName(m.convertAs(member))
	if !name.ByPattern && (!sniff.IsText(head) || len(bytes.TrimSpace(head)) == 0) {
		switch {
		case !expected(member, name):
			return nil, convert.Unknown(cmp.Or(sniff.Describe(head), "binary data"))
		case len(head) == 0:
			return nil, errEmpty()
		case isZipName(member) || name.Family == "" && m.name.Family == "" && !sniff.IsText(head):
			return nil, fault.Rejected.Errorf("truncated or damaged: neither a zip, an encrypted file nor a document").Hint(keyring.Resend)
		}
	}
	d, err := m.convert(member, content, "")
	switch {
	case errors.Is(err, convert.ErrUnknown) && isZipName(member) && expected(member, name):
		return nil, fault.Rejected.Errorf("damaged: named .zip, but neither a zip nor a document of a known flux").Hint(keyring.Resend)
	case errors.Is(err, convert.ErrUnknown) && name.Known:
		return nil, fault.Rejected.Errorf("named like a %s document, but its content is no known flux", name.Code).Hint(keyring.Resend)
	}
	return d, err
}

// otherFormat leaves out a workbook that flux does not read, or rejects it if its name says that it is wanted.
func (m *members) otherFormat(member, seems string) error {
	if m.catalog.ParseName(m.convertAs(member)).Family == "" {
		return convert.Unknown(seems)
	}
	return fault.Rejected.Errorf("it is %s", seems).Hint("save it as .xlsx or CSV, then remove this file")
}

// convert takes a member's text, or that of one of its sheets.
func (m *members) convert(member string, content io.Reader, sheet string) (*store.Document, error) {
	result, err := convert.Document(content, m.convertAs(member), m.catalog, convert.Options{Archive: m.Name, MaxDepth: m.limits.Depth, Sheet: sheet})
	if err == nil {
		err = m.imports.adopt(result)
	}
	if err != nil {
		return nil, err
	}
	d := m.document(member, m.catalog.ParseName(member), result)
	return d, m.held.keep(d, result)
}

func errEmpty() error { return fault.Rejected.Errorf("empty file").Hint(keyring.Resend) }
