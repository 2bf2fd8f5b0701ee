package dataset

import (
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"flux/internal/catalog"
	"flux/internal/store"
)

//go:embed models.tmpl
var modelsText string

// Models returns the SQL of the dataset's models, by table name.
func (d Dataset) Models() (map[string]string, error) {
	declaration, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	m := model{Dataset: d, Hash: fmt.Sprintf("%.8x", sha256.Sum256(declaration)), Declared: len(d.Columns) > 0}
	if !m.Declared {
		m.Columns = d.landed
	}
	templates := template.Must(template.New("").Funcs(template.FuncMap{
		"literal": store.Literal, "ident": store.Ident, "fold": catalog.Fold,
		"join": func(names []string) string { return strings.Join(names, ", ") },
	}).Parse(modelsText))

	tables := map[string]string{"rows": "stg_" + d.Name, "table": d.Name, "files": d.Name + "_files"}
	models := map[string]string{}
	for kind, name := range tables {
		var sql strings.Builder
		if err := templates.ExecuteTemplate(&sql, kind, m); err != nil {
			return nil, err
		}
		models[name] = sql.String()
	}
	return models, nil
}

// model is what the templates see. Its methods return SQL expressions.
type model struct {
	Dataset
	Hash     string
	Declared bool
}

// RecordList is the list of a JSON or XML document's records.
func (m model) RecordList() string {
	if len(m.Records) == 0 {
		return "dataset_records(content)"
	}
	list := "dataset_items(content)"
	for _, step := range m.Records {
		if step != wholeDocument {
			list = fmt.Sprintf("dataset_children(%s, %s)", list, pointer(step))
		}
	}
	return list
}

// FileList is the table of the dataset's deliveries.
func (m model) FileList() string {
	before, after, inParts := strings.Cut(m.Files, PartMark)
	part, parts, count := "^()()()$", "^()$", 1
	if inParts {
		count = m.Parts
		part = `(?i)^(` + globPattern(before) + `)(\d+)(` + globPattern(after) + `)$`
	}
	if before, after, counted := strings.Cut(m.Files, PartsMark); counted {
		parts = `(?i)^` + globPattern(before) + `(\d+)` + globPattern(after) + `$`
	}
	return fmt.Sprintf("dataset_files(%s, %s, %s, %d, %t)", store.Literal(m.Name), store.Literal(part), store.Literal(parts), count, m.SameName == Replace)
}

// Trimmed is a cell's text, in one Unicode form, or é from a Mac would be another key.
func (m model) Trimmed(cell string) string {
	if m.Declared {
		cell = "dataset_leaf(" + cell + ")"
	}
	return "nfc_normalize(dataset_text(" + cell + "))"
}

// Text is the text of a record's ith column.
func (m model) Text(i int) string {
	steps := m.Columns[i].From[1:]
	if len(steps) == 0 {
		return fmt.Sprintf("texts[%d]", i+1)
	}
	cell := fmt.Sprintf("cells[%d]", i+1)
	for _, step := range steps {
		cell = fmt.Sprintf("dataset_child(%s, %s)", cell, pointer(step))
	}
	return m.Trimmed(cell)
}

// Plain is the text of the ith column, freed of its way of writing numbers or dates.
func (m model) Plain(i int) string {
	text := fmt.Sprintf("text_%d", i)
	switch m.Columns[i].Type {
	case "text", "boolean":
		return text
	case "date", "timestamp":
		if m.DateFormat != "" {
			formats := store.Literal(m.DateFormat)
			if !strings.Contains(m.DateFormat, "%M") {
				formats += ", " + store.Literal(m.DateFormat+" %H:%M") + ", " + store.Literal(m.DateFormat+" %H:%M:%S")
			}
			return fmt.Sprintf("dataset_dated(%[1]s, try_strptime(%[1]s, [%[2]s]))", text, formats)
		}
		return fmt.Sprintf("dataset_day_first(%s, month_first)", text)
	}
	mark := "null"
	if m.DecimalMark != "" {
		mark = store.Literal(m.DecimalMark)
	}
	// A sheet's numbers have a decimal point. A text of its that could be taken for one lands with a space after it.
	isText := fmt.Sprintf("is_text or contains(%s, ',') or is_csv and ends_with(cells[%d], ' ')", text, i+1)
	return fmt.Sprintf("dataset_number(%s, case when %s then %s else '.' end)", text, isText, mark)
}

// Value is the ith column in its type, or NULL.
func (m model) Value(i int) string {
	plain := fmt.Sprintf("plain_%d", i)
	switch kind := m.Columns[i].Type; kind {
	case "text":
		return plain
	case "boolean":
		return "dataset_boolean(" + plain + ")"
	case "date":
		return "as_day(" + plain + ")"
	case "timestamp":
		return "as_instant(" + plain + ")"
	case "double":
		return "try_cast(" + plain + " as double)"
	case "integer":
		return "try_cast(dataset_exact(" + plain + ", 0) as bigint)"
	case "decimal":
		return "try_cast(dataset_exact(" + plain + ", 3) as decimal(18, 3))"
	default:
		return fmt.Sprintf("try_cast(dataset_exact(%s, %s) as %s)", plain, sizedNumber.FindStringSubmatch(kind)[1], kind)
	}
}

// Faults are the messages, NULL if all is well, about the ith column.
func (m model) Faults(i int) []string {
	var faults []string
	column := m.Columns[i]
	advice := store.Literal(", not a valid " + column.Type)
	switch column.Type {
	case "text", "boolean":
	case "date", "timestamp":
		advice = store.Literal(", not a day-first or ISO date, or else others in its file put the month first: set date_format")
		if m.DateFormat != "" {
			advice = store.Literal(", not a date like " + m.DateFormat)
		}
	default:
		if m.DecimalMark == "" {
			advice = fmt.Sprintf("case when dataset_ambiguous(text_%d) then ', which is ambiguous: set decimal_mark' else %s end", i, advice)
		}
	}
	if column.Type != "text" {
		faults = append(faults, fmt.Sprintf("bad(%s, text_%[2]d, value_%[2]d) || %s", store.Literal(column.Name), i, advice))
	}
	if m.Load == Merge && slices.Contains(m.Key, column.Name) {
		faults = append(faults, fmt.Sprintf("case when value_%d is null then %s end", i, store.Literal("no "+column.Name+", so the row is left out")))
	}
	return faults
}

// pointer returns a name as a JSON pointer, in SQL.
func pointer(name string) string {
	return store.Literal("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(name))
}

// globPattern returns a piece of a file pattern as a regular expression.
func globPattern(glob string) string {
	return strings.NewReplacer(
		`\*`, `.*?`, `\?`, `.`, `\[\^`, `[^`, `\[`, `[`, `\]`, `]`,
		regexp.QuoteMeta(PartMark), `\d+`, regexp.QuoteMeta(PartsMark), `\d+`,
	).Replace(regexp.QuoteMeta(glob))
}
