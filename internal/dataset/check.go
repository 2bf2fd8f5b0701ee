package dataset

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
)

const wholeDocument = "." // as a path of records

// check rejects a file that the models would misread, given its fields.
func (d Dataset) check(fields []string) error {
	folded, declared := catalog.FoldAll(fields), d.fields()
	var missing []string
	for i, column := range d.Columns {
		if !column.Optional && !slices.Contains(folded, declared[i]) {
			missing = append(missing, column.From[0])
		}
	}
	if len(missing) > 0 {
		// What was taken for the header may be a customer's line.
		return fault.Rejected.Errorf("dataset %s: missing column %s%s", d.Name, strings.Join(missing, ", "),
			fault.Private(fmt.Sprintf(" (the file has %.300s)", strings.Join(fields, ", ")))).
			Hint("mend the file or, in flux.yaml, give the column a `from:` or `optional: true`; for JSON and XML, check `records:`")
	}
	for i, name := range folded {
		if twin := slices.Index(folded, name); twin < i && name != "" && (len(declared) == 0 || slices.Contains(declared, name)) {
			return fault.Rejected.Errorf("dataset %s: columns %d and %d have the same name%s", d.Name, twin+1, i+1,
				fault.Private(fmt.Sprintf(": %q and %q", fields[twin], fields[i]))).Hint("rename one in the file, or declare only the other columns")
		}
	}
	return nil
}

// fields returns the folded name of the field that each declared column reads.
func (d Dataset) fields() []string {
	names := make([]string, len(d.Columns))
	for i, column := range d.Columns {
		names[i] = catalog.Fold(column.From[0])
	}
	return names
}

// Learn finds, if no column is declared, each field that a landed file has.
func (d *Dataset) Learn(ctx context.Context, db store.Querier) error {
	if len(d.Columns) > 0 {
		return nil
	}
	if err := store.EnsureRawViews(ctx, db, []string{d.Name}); err != nil {
		return err
	}
	fields, err := store.FieldNames(ctx, db, d.Name)
	met := map[string]bool{"": true}
	d.landed = nil
	for _, field := range fields {
		if name := catalog.Fold(field); !met[name] {
			d.landed, met[name] = append(d.landed, Column{Name: name, From: []string{field}, Type: "text"}), true
		}
	}
	return err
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
			return nil, fault.Rejected.Errorf("dataset %s: the file holds several lists%s", d.Name, fault.Private(": "+strings.Join(lists, ", "))).
				Hint("say which has the records in flux.yaml, as in `records: %s`", fault.Private(lists[len(lists)-1]))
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
			return nil, fault.Rejected.Errorf("dataset %s: the file has no %s%s", d.Name, step, fault.Private(fmt.Sprintf(", but %.200s", strings.Join(met, ", ")))).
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
