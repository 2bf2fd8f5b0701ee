package output

import (
	"database/sql"
	"regexp"
	"strings"
)

// Kind groups the DuckDB types that are written alike.
type Kind int

// The kinds.
const (
	Other     Kind = iota // written as text
	Text                  // VARCHAR, ENUM
	Number                // any integer, DECIMAL, FLOAT, DOUBLE
	Boolean               // BOOLEAN
	Date                  // DATE
	Timestamp             // a wall-clock time, with no zone
	Instant               // TIMESTAMPTZ
	Document              // JSON
	Nested                // a list, struct, map or union: written as JSON
)

// Column is a named, typed column of a result, or a part of a nested one.
type Column struct {
	Name string
	Type string // as DuckDB spells it
	Kind Kind

	parts []Column // a list's element, a map's key and value, the members of a struct or union
}

var (
	numberType = regexp.MustCompile(`^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM|FLOAT|DOUBLE|DECIMAL\(.*\))$`)
	memberType = regexp.MustCompile(`(?s)^"((?:[^"]|"")*)" (.*)$`)
)

// ColumnsOf describes the columns of a result.
func ColumnsOf(rows *sql.Rows) ([]Column, error) {
	types, err := rows.ColumnTypes()
	columns := make([]Column, len(types))
	for i, t := range types {
		columns[i] = newColumn(t.Name(), t.DatabaseTypeName())
	}
	return columns, err
}

func newColumn(name, typeName string) Column {
	c := Column{Name: name, Type: typeName}
	head, inner, _ := strings.Cut(strings.TrimSuffix(typeName, ")"), "(")
	switch {
	case strings.HasSuffix(typeName, "]"):
		c.Kind, c.parts = Nested, []Column{newColumn("", typeName[:strings.LastIndex(typeName, "[")])}
	case head == "STRUCT" || head == "UNION" || head == "MAP":
		c.Kind = Nested
		for _, member := range splitMembers(inner) {
			part := newColumn("", member)
			if match := memberType.FindStringSubmatch(member); match != nil {
				part = newColumn(strings.ReplaceAll(match[1], `""`, `"`), match[2])
			}
			c.parts = append(c.parts, part)
		}
	case numberType.MatchString(typeName):
		c.Kind = Number
	case typeName == "VARCHAR" || typeName == "ENUM":
		c.Kind = Text
	case typeName == "BOOLEAN":
		c.Kind = Boolean
	case typeName == "DATE":
		c.Kind = Date
	case typeName == "TIMESTAMPTZ":
		c.Kind = Instant
	case strings.HasPrefix(typeName, "TIMESTAMP"):
		c.Kind = Timestamp
	case typeName == "JSON":
		c.Kind = Document
	}
	return c
}

// splitMembers cuts at the commas that are outside quotes and parentheses.
func splitMembers(list string) []string {
	var members []string
	start, depth, quoted := 0, 0, false
	for i, r := range list {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == ',' && depth == 0:
			members, start = append(members, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(members, strings.TrimSpace(list[start:]))
}
