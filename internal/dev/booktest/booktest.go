// Package booktest writes small workbooks, sound or not, for tests.
package booktest

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"
)

// Parts are the members of a zip, by name.
type Parts map[string]string

// Sheet returns a workbook with one sheet, named S, that has these row elements.
func Sheet(rows string) Parts {
	return Parts{
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="S" r:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Type="t/worksheet" Target="/xl/sheet.xml"/>
			<Relationship Id="2" Type="t/styles" Target="styles.xml"/>
			<Relationship Id="3" Type="t/sharedStrings" Target="texts.xml"/></Relationships>`,
		"xl/sheet.xml": "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	}
}

// With returns the same parts, with one added or replaced.
func (p Parts) With(name, content string) Parts {
	more := maps.Clone(p)
	more[name] = content
	return more
}

// Zip stores the parts without compression, so that a test can alter them in place.
func (p Parts) Zip() []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		member, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // memory takes every write
		_, _ = member.Write([]byte(p[name]))
	}
	_ = archive.Close()
	return file.Bytes()
}
