package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/duckdb/duckdb-go/v2"
)

// jsonLayout writes an object per line, within an array or not.
type jsonLayout struct {
	out     *bufio.Writer
	columns []Column
	keys    [][]byte
	array   bool
	started bool
	line    []byte
}

func newJSON(out *bufio.Writer, columns []Column, array bool) *jsonLayout {
	l := &jsonLayout{out: out, columns: columns, array: array}
	for _, c := range columns {
		l.keys = append(l.keys, append(appendString(nil, c.Name), ':'))
	}
	return l
}

func (l *jsonLayout) row(values []any) {
	b := l.line[:0]
	switch {
	case l.array && l.started:
		b = append(b, ",\n"...)
	case l.array:
		b = append(b, "[\n"...)
	}
	b = appendList(b, "{}", len(values), func(b []byte, i int) []byte {
		return l.columns[i].appendJSON(append(b, l.keys[i]...), values[i])
	})
	if !l.array {
		b = append(b, '\n')
	}
	l.line, l.started = b, true
	_, _ = l.out.Write(b)
}

func (l *jsonLayout) end() {
	switch {
	case l.array && l.started:
		_, _ = l.out.WriteString("\n]\n")
	case l.array:
		_, _ = l.out.WriteString("[]\n")
	}
}

func (c Column) appendJSON(b []byte, value any) []byte {
	switch v := value.(type) {
	case nil:
		return append(b, "null"...)
	case json.RawMessage:
		var compact bytes.Buffer
		if json.Compact(&compact, v) != nil { // DuckDB lets NaN and trailing commas in
			return appendString(b, string(v))
		}
		return append(b, compact.Bytes()...)
	case string:
		return appendString(b, v)
	}
	switch {
	case c.Kind == Nested:
		return c.appendNested(b, value)
	case c.Kind == Document || c.Kind == Text: // JSON that the driver has decoded
		text, _ := json.Marshal(value)
		return append(b, text...)
	case c.Kind == Boolean || (c.Kind == Number && Finite(value)):
		return append(b, c.Text(value)...)
	default:
		return appendString(b, c.Text(value))
	}
}

// Finite reports whether a number is neither NaN nor infinite.
func Finite(number any) bool {
	switch v := number.(type) {
	case float32:
		return Finite(float64(v))
	case float64:
		return !math.IsNaN(v) && !math.IsInf(v, 0)
	default:
		return true
	}
}

func (c Column) appendNested(b []byte, value any) []byte {
	switch v := value.(type) {
	case []any:
		return appendList(b, "[]", len(v), func(b []byte, i int) []byte { return c.parts[0].appendJSON(b, v[i]) })
	case map[string]any:
		return appendList(b, "{}", len(c.parts), func(b []byte, i int) []byte {
			member := c.parts[i]
			return member.appendJSON(append(appendString(b, member.Name), ':'), v[member.Name])
		})
	case duckdb.OrderedMap:
		keys, values := v.Keys(), v.Values()
		return appendList(b, "{}", len(keys), func(b []byte, i int) []byte {
			return c.parts[1].appendJSON(append(appendString(b, c.parts[0].Text(keys[i])), ':'), values[i])
		})
	case duckdb.Union:
		for _, member := range c.parts {
			if member.Name == v.Tag {
				return member.appendJSON(b, v.Value)
			}
		}
	}
	return appendString(b, fmt.Sprint(value))
}

func appendList(b []byte, brackets string, n int, item func([]byte, int) []byte) []byte {
	b = append(b, brackets[0])
	for i := range n {
		if i > 0 {
			b = append(b, ',')
		}
		b = item(b, i)
	}
	return append(b, brackets[1])
}

// appendString escapes every control character, where encoding/json lets
// through those above 0x7E, which terminals obey too.
func appendString(b []byte, text string) []byte {
	b = append(b, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case unicode.IsControl(r):
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}
