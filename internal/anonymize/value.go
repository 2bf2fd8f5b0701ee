package anonymize

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

const csvLines = "lignes"

type kind int

const (
	null kind = iota
	text
	literal // a number, true or false
	array
	object
)

// value is JSON that keeps its key order and the spelling of its numbers.
type value struct {
	kind  kind
	key   string // in its object
	text  string
	items []*value
}

func decode(decoder *json.Decoder) (*value, error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case nil:
		return &value{}, err
	case string:
		return &value{kind: text, text: token}, nil
	case json.Delim:
		v := &value{kind: array}
		if token == '{' {
			v.kind = object
		}
		for decoder.More() {
			key := &value{}
			if v.kind == object {
				if key, err = decode(decoder); err != nil {
					return nil, err
				}
			}
			item, err := decode(decoder)
			if err != nil {
				return nil, err
			}
			item.key, v.items = key.text, append(v.items, item)
		}
		_, err = decoder.Token()
		return v, err
	default:
		return &value{kind: literal, text: fmt.Sprint(token)}, nil
	}
}

func (v *value) field(key string) *value {
	if i := slices.IndexFunc(v.items, func(item *value) bool { return item.key == key }); i >= 0 && v.kind == object {
		return v.items[i]
	}
	return nil
}

func (v *value) holds(wanted string) bool {
	return strings.TrimSpace(v.text) == wanted || slices.ContainsFunc(v.items, func(item *value) bool { return item.holds(wanted) })
}

func (v *value) size() int {
	total := len(v.key) + len(v.text) + len(`"":"",`)
	for _, item := range v.items {
		total += item.size()
	}
	return total
}

func (v *value) cells() []string {
	cells := make([]string, len(v.items))
	for i, item := range v.items {
		cells[i] = item.text
	}
	return cells
}

func writeJSON(out *bytes.Buffer, v *value, indent string) {
	quote := func(text string) {
		quoted, _ := json.Marshal(text) // a string always can be
		out.Write(quoted)
	}
	switch v.kind {
	case null:
		out.WriteString("null")
	case text:
		quote(v.text)
	case literal:
		out.WriteString(v.text)
	default:
		brackets := map[kind]string{array: "[]", object: "{}"}[v.kind]
		out.WriteByte(brackets[0])
		for i, item := range v.items {
			if i > 0 {
				out.WriteByte(',')
			}
			out.WriteString("\n  " + indent)
			if v.kind == object {
				quote(item.key)
				out.WriteString(": ")
			}
			writeJSON(out, item, indent+"  ")
		}
		if len(v.items) > 0 {
			out.WriteString("\n" + indent)
		}
		out.WriteByte(brackets[1])
	}
}

// writeXML undoes the layout that XML is given when it lands.
func writeXML(out *bytes.Buffer, name string, v *value, indent string) {
	if v.kind == array {
		for _, item := range v.items {
			writeXML(out, name, item, indent)
		}
		return
	}
	escape := func(text string) { _ = xml.EscapeText(out, []byte(text)) } // a buffer takes everything
	content := v.text
	var children []*value
	out.WriteString(indent + "<" + name)
	for _, item := range v.items {
		if attribute, ok := strings.CutPrefix(item.key, "@"); ok {
			out.WriteString(" " + attribute + `="`)
			escape(item.text)
			out.WriteByte('"')
		} else if item.key == "#text" {
			content = item.text
		} else {
			children = append(children, item)
		}
	}
	out.WriteByte('>')
	escape(content)
	if len(children) > 0 {
		out.WriteByte('\n')
		for _, child := range children {
			writeXML(out, child.key, child, indent+"  ")
		}
		out.WriteString(indent)
	}
	out.WriteString("</" + name + ">\n")
}

func writeCSV(out *bytes.Buffer, lines [][]string) {
	writer := csv.NewWriter(out)
	writer.Comma = ';'
	_ = writer.WriteAll(lines) // a buffer takes everything
}
