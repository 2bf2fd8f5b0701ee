package workbook

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"flux/internal/fault"
)

var errEnough = errors.New("enough")

// Rows yields a sheet's rows, empty ones too, until yield returns false. A row ends with its last value or formula.
func (b *Book) Rows(name string, yield func(cells []string) bool) error {
	part := b.sheets[slices.IndexFunc(b.sheets, func(s sheet) bool { return s.name == name })].part
	err := b.readPart(part, func(r *xmlReader) error {
		s := &sheetReader{Book: b, xml: r, name: name, yield: yield}
		return r.each("row", s.readRow)
	})
	if err == nil || errors.Is(err, errEnough) {
		return nil
	}
	return damaged(err)
}

// CheckComputed rejects sheets, once read, in which a formula has no result. Rows gives it as an empty cell.
func (b *Book) CheckComputed(parts ...Part) error {
	for _, part := range parts {
		if cell := b.uncomputed[part.Sheet]; cell != "" {
			return fault.Rejected.Errorf("the formula in cell %s%s has no stored result", cell, fault.Private(fmt.Sprintf(" of sheet %q", part.Sheet))).
				Hint("open the workbook in a spreadsheet, have it recalculate and save it, or have its writer store values")
		}
	}
	return nil
}

// sheetReader is one pass over a sheet.
type sheetReader struct {
	*Book
	xml   *xmlReader
	name  string
	yield func(cells []string) bool

	row, column int      // the last met, from 1
	cells       []string // of that row
}

// readRow yields a row, after the empty ones that the file leaves out.
func (s *sheetReader) readRow(start xml.StartElement) error {
	number := s.row + 1
	if written := attribute(start, "r"); written != "" {
		var err error
		if number, err = strconv.Atoi(written); err != nil || number <= s.row {
			return fmt.Errorf("row %q comes after row %d", written, s.row)
		}
	}
	for s.row++; s.row < number; s.row++ {
		if err := s.give(nil); err != nil {
			return err
		}
	}
	s.cells, s.column = nil, 0
	if err := s.xml.children(s.readCell); err != nil {
		return fmt.Errorf("row %d: %w", s.row, err)
	}
	return s.give(s.cells)
}

func (s *sheetReader) give(cells []string) error {
	if err := s.spend(1 + len(cells)); err != nil {
		return err
	}
	if !s.yield(cells) {
		return errEnough
	}
	return nil
}

func (s *sheetReader) spend(bytes int) error {
	if s.room -= int64(bytes); s.room < 0 {
		return overLimit("its cells are a hundred times its size")
	}
	return nil
}

// cell is one as it is stored.
type cell struct {
	kind, style, value   string
	hasValue, hasFormula bool
}

func (s *sheetReader) readCell(start xml.StartElement) error {
	if start.Name.Local != "c" {
		return nil
	}
	if err := s.moveTo(attribute(start, "r")); err != nil {
		return err
	}
	c := cell{kind: cmp.Or(attribute(start, "t"), "n"), style: attribute(start, "s")}
	err := s.xml.children(func(child xml.StartElement) (err error) {
		switch child.Name.Local {
		case "f":
			c.hasFormula = true
		case "v":
			c.value, err = s.xml.text()
			c.hasValue = true
		case "is":
			c.value, err = s.xml.richText()
			c.hasValue = true
		}
		return err
	})
	if err != nil {
		return err
	}
	if s.lacksResult(c) && s.uncomputed[s.name] == "" {
		column, _ := excelize.ColumnNumberToName(s.column) // moveTo has checked it
		s.uncomputed[s.name] = fmt.Sprint(column, s.row)
	}
	text, err := s.cellText(c)
	if err != nil || text == "" && !c.hasFormula {
		return err
	}
	return s.put(text)
}

// moveTo goes to the column of a reference such as B2 or, without one, to the next.
func (s *sheetReader) moveTo(reference string) (err error) {
	if reference != "" {
		s.column, err = excelize.ColumnNameToNumber(strings.TrimRight(reference, "0123456789"))
		return err
	}
	if s.column++; s.column > excelize.MaxColumns {
		return excelize.ErrColumnNumber
	}
	return nil
}

func (s *sheetReader) put(text string) error {
	for len(s.cells) < s.column {
		s.cells = append(s.cells, "")
	}
	if s.cells[s.column-1] != "" {
		return fmt.Errorf("column %d has two values", s.column)
	}
	s.cells[s.column-1] = text
	return s.spend(len(text))
}

// lacksResult reports whether a formula was written by a program that does not compute it.
// Some store nothing, and others a zero, which they ask the spreadsheet to replace.
func (b *Book) lacksResult(c cell) bool {
	isEmptyText := c.hasValue && c.kind != "n" && !b.stale
	return c.hasFormula && (c.value == "" && !isEmptyText || c.value == "0" && c.kind == "n" && b.stale)
}

func (b *Book) cellText(c cell) (string, error) {
	switch {
	case c.value == "":
		return "", nil
	case c.kind == "s":
		text, err := b.texts.get(c.value)
		return unlikeANumber(text), err
	case c.kind == "b" && (c.value == "1" || c.value == "true"):
		return "TRUE", nil
	case c.kind == "b":
		return "FALSE", nil
	case c.kind == "d":
		return strings.TrimSuffix(strings.Replace(c.value, "T", " ", 1), " 00:00:00"), nil
	case c.kind == "n":
		return b.numberText(c)
	}
	return unlikeANumber(c.value), nil // a text, or an error such as #N/A
}

var pointMayGroupThousands = regexp.MustCompile(`^\s*[+−-]?[1-9]\d{0,2}\.\d{3}\s*$`)

// unlikeANumber puts a space after the text 1.234, which may mean 1234, to tell it from the number 1.234.
func unlikeANumber(text string) string {
	if strings.Contains(text, ".") && pointMayGroupThousands.MatchString(text) {
		return text + " "
	}
	return text
}
