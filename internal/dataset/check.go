package dataset

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
)

const (
	headerWithin  = 50  // lines; the macro dataset_header looks as far
	wholeDocument = "." // as a path of records
)

var (
	holdsDate  = regexp.MustCompile(`\d\d/\d\d/\d{4}|\d{4}-\d\d-\d\d`)
	holdsDigit = regexp.MustCompile(`\d`)
)

// check rejects a slice of a file that the models would misread.
func (d Dataset) check(slice []byte) error {
	fields, err := d.fields(slice)
	if err != nil || fields == nil {
		return err
	}
	var missing []string
	for _, column := range d.Columns {
		if !column.Optional && !has(fields, column.From[0]) {
			missing = append(missing, column.From[0])
		}
	}
	if len(missing) > 0 {
		return fault.Rejected.Errorf("dataset %s: missing column %s (the file has %.300s)", d.Name, strings.Join(missing, ", "), strings.Join(fields, ", ")).
			Hint("mend the file or, in flux.yaml, give the column a `from:` or `optional: true`; for JSON and XML, check `records:`")
	}
	for i, field := range fields {
		wanted := len(d.Columns) == 0 || slices.ContainsFunc(d.Columns, func(c Column) bool { return Fold(c.From[0]) == Fold(field) })
		twin := slices.IndexFunc(fields[:i], func(other string) bool { return Fold(other) == Fold(field) })
		if wanted && Fold(field) != "" && twin >= 0 {
			return fault.Rejected.Errorf("dataset %s: two columns are named %s: %q and %q", d.Name, Fold(field), fields[twin], field).
				Hint("rename one in the file, or declare only the other columns")
		}
	}
	return nil
}

// Learn finds, if no column is declared, each field that a landed file has.
func (d *Dataset) Learn(ctx context.Context, db store.Querier) error {
	if len(d.Columns) > 0 {
		return nil
	}
	parts, err := store.Parts(ctx, db, d.Name)
	if err != nil {
		return err
	}
	var columns []Column
	for _, part := range parts { // one at a time, to bound memory
		contents, err := store.Column[string](ctx, db, "select content::varchar from flux_private."+store.Ident(part.Name)+
			` where _first_position = 1 or not starts_with(content::varchar, '{"lignes":[[') order by _change, _document_id, _slice`)
		if err != nil {
			return err
		}
		for _, content := range contents {
			fields, _ := d.fields([]byte(content)) // what passed under other settings adds no column
			for _, field := range fields {
				if name := Fold(field); name != "" && !slices.ContainsFunc(columns, func(c Column) bool { return c.Name == name }) {
					columns = append(columns, Column{Name: name, From: []string{field}, Type: "text"})
				}
			}
		}
	}
	d.landed = columns
	return nil
}

// fields returns a CSV's header, or the names that JSON or XML records have.
func (d Dataset) fields(slice []byte) ([]string, error) {
	if bytes.HasPrefix(slice, []byte(`{"lignes":[[`)) {
		var sheet struct{ Lignes [][]string }
		if err := json.Unmarshal(slice, &sheet); err != nil {
			return nil, err
		}
		return d.header(sheet.Lignes)
	}
	records, err := d.records(slice)
	var fields []string
	for _, record := range records {
		names, _ := members(record)
		for _, name := range names {
			if !has(fields, name) {
				fields = append(fields, name)
			}
		}
	}
	return fields, err
}

// header finds the first line with the most declared columns or, if there are
// none, the first that is as wide as most lines and has no date, as a title may.
func (d Dataset) header(lines [][]string) ([]string, error) {
	head := lines[:min(len(lines), headerWithin)]
	var widths []int
	for _, line := range head {
		if width(line) > 0 {
			widths = append(widths, width(line))
		}
	}
	if len(widths) == 0 {
		return nil, fault.Rejected.Errorf("dataset %s: the file has no header line", d.Name).Hint("ask the sender for the file again")
	}
	slices.Sort(widths)
	usual := widths[len(widths)/2]
	isWide := func(line []string) bool {
		return width(line) >= usual || len(line) == usual && width(line) == usual-1 && usual > 2
	}
	at := slices.IndexFunc(head, isWide)
	if next := at + 1 + slices.IndexFunc(head[at+1:], isWide); slices.ContainsFunc(head[at], holdsDate.MatchString) && !slices.ContainsFunc(head[next], holdsDigit.MatchString) {
		at = next
	}
	most := 0
	for i, line := range head {
		if found := len(d.Columns) - len(slices.DeleteFunc(slices.Clone(d.Columns), func(c Column) bool { return has(line, c.From[0]) })); found > most {
			at, most = i, found
		}
	}
	header := lines[at]
	if most == 0 && len(d.Columns) > 0 {
		return header, nil // the missing columns are the better message
	}
	for _, line := range lines[at+1:] {
		if width(line) > len(header) || len(line) == 1 && width(line) == 1 && width(header) > 2 {
			return nil, fault.Rejected.Errorf("dataset %s: a line has %d cell(s), and the header %d: %.100s", d.Name, width(line), len(header), strings.Join(line, " | ")).
				Hint("remove that line if it is a note; a value that holds the separator must be in double quotes")
		}
	}
	return header, nil
}

func (d Dataset) records(document json.RawMessage) ([]json.RawMessage, error) {
	records := items(document)
	if len(d.Records) == 0 && document[0] == '{' {
		var lists []string
		names, values := members(document)
		for i, value := range values {
			if value[0] != '[' {
				continue
			}
			if len(lists) == 0 {
				records = nil
			}
			if list := items(value); len(list) > 0 && list[0][0] == '{' {
				lists, records = append(lists, names[i]), list
			}
		}
		if len(lists) > 1 {
			return nil, fault.Rejected.Errorf("dataset %s: the file holds several lists: %s", d.Name, strings.Join(lists, ", ")).
				Hint("say which has the records in flux.yaml, as in `records: %s`", lists[len(lists)-1])
		}
	}
	for n, step := range d.Records {
		if step == wholeDocument {
			continue
		}
		var children []json.RawMessage
		var met []string
		for _, parent := range records {
			names, values := members(parent)
			if i := slices.Index(names, step); i >= 0 {
				if n == len(d.Records)-1 && len(records) == 1 && string(values[i]) == "null" {
					return nil, fault.Rejected.Errorf("dataset %s: its %s is null, not a list of records", d.Name, step).Hint("ask the sender for the file again")
				}
				children = append(children, items(values[i])...)
			}
			met = append(met, names...)
		}
		if len(met) > 0 && !slices.Contains(met, step) {
			return nil, fault.Rejected.Errorf("dataset %s: the file has no %s, but %.200s", d.Name, step, strings.Join(met, ", ")).
				Hint("check `records:` in flux.yaml; it begins below XML's root element, and letter case counts")
		}
		records = children
	}
	if slices.ContainsFunc(records, func(r json.RawMessage) bool { return r[0] != '{' && string(r) != "null" }) {
		return nil, fault.Rejected.Errorf("dataset %s: a record has no named fields", d.Name).Hint("`records:` in flux.yaml must lead to objects or elements")
	}
	return records, nil
}

// items returns an array's items, or else the value alone.
func items(value json.RawMessage) []json.RawMessage {
	var list []json.RawMessage
	if json.Unmarshal(value, &list) != nil {
		return []json.RawMessage{value}
	}
	return list
}

// members returns an object's names and values in order, and nothing for another value.
func members(object json.RawMessage) (names []string, values []json.RawMessage) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil, nil
	}
	for decoder.More() {
		var value json.RawMessage
		name, err := decoder.Token()
		if errors.Join(err, decoder.Decode(&value)) != nil {
			break
		}
		names, values = append(names, fmt.Sprint(name)), append(values, value)
	}
	return names, values
}

func has(names []string, name string) bool {
	if slices.Contains(names, name) {
		return true
	}
	return slices.ContainsFunc(names, func(other string) bool { return Fold(other) == Fold(name) })
}

// width is the position of a line's last cell that is not blank.
func width(line []string) int {
	for i, cell := range slices.Backward(line) {
		if strings.TrimSpace(cell) != "" {
			return i + 1
		}
	}
	return 0
}
