package linearize

import (
	"cmp"
	"embed"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
)

//go:embed models
var builtin embed.FS

// The kinds of model. See docs/models.md.
const (
	kindDocument = "document"
	kindKeyed    = "keyed"
	kindTable    = "table"
	kindView     = "view"
	kindCheck    = "check"
)

const (
	schemaStaging = "flux_staging"
	schemaEnedis  = "flux_enedis"
	schemaUser    = "flux_user"
)

// File is a user's model. Its table is named after it, in flux_user.
type File struct{ Path, SQL string }

// Model is one .sql file: a header, then the SELECT that defines a table.
type Model struct {
	Name, Doc, Kind string
	SQL             string   // the whole file
	Key             []string // columns that identify a row
	By              []string // columns that split the work into independent groups

	path, schema string
	rules        []rule
	comments     []comment
}

// rule is a condition that each row should meet.
type rule struct {
	label, condition string
	blocking         bool
	line             int // in the header
}

// comment describes the columns whose name fits a pattern.
type comment struct{ pattern, text string }

var (
	modelName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	directive = regexp.MustCompile(`^(column [^\s:]+|not null|[a-z]+):\s*(.*)$`)
	kinds     = []string{kindDocument, kindKeyed, kindTable, kindView, kindCheck}
)

// Models returns the built-in models, then the user's.
func Models(user []File) ([]Model, error) {
	var models []Model
	add := func(file File, schema string) error {
		model, err := parseModel(file, schema)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(models, func(m Model) bool { return m.Name == model.Name }); i >= 0 {
			return fault.Usage.Errorf("%s: the name %s is taken by %s", file.Path, model.Name, models[i].path).Hint("rename the file")
		}
		models = append(models, model)
		return nil
	}
	for _, folder := range [][2]string{{"staging", schemaStaging}, {"compatible", schemaEnedis}, {"complete", schemaEnedis}} {
		for _, file := range embedded(folder[0] + "/*.sql") {
			if err := add(file, folder[1]); err != nil {
				return nil, err
			}
		}
	}
	for _, file := range user {
		if err := add(file, schemaUser); err != nil {
			return nil, err
		}
	}
	return models, nil
}

func embedded(pattern string) []File {
	names, _ := fs.Glob(builtin, "models/"+pattern) // the patterns are constants
	files := make([]File, len(names))
	for i, name := range names {
		text, _ := builtin.ReadFile(name) // embedded, and just listed
		files[i] = File{Path: name, SQL: string(text)}
	}
	return files
}

func parseModel(file File, schema string) (Model, error) {
	m := Model{
		Name: strings.TrimSuffix(strings.ToLower(filepath.Base(file.Path)), ".sql"),
		SQL:  strings.ReplaceAll(strings.TrimPrefix(file.SQL, "\ufeff"), "\r\n", "\n"),
		Kind: kindTable, path: file.Path, schema: schema,
	}
	if _, ledger := ledgerInputs[m.Name]; ledger || strings.HasPrefix(m.Name, rawPrefix) || !modelName.MatchString(m.Name) {
		return m, fault.Usage.Errorf("%s: %q cannot name a table", file.Path, m.Name).
			Hint("rename the file: letters, digits and _, not starting with raw_, and not a name of the ledger")
	}
	var doc []string
	for _, line := range headerLines(m.SQL) {
		match := directive.FindStringSubmatch(line.text)
		if match == nil {
			doc = append(doc, line.text)
			continue
		}
		known, err := m.apply(match[1], match[2], line.number)
		if err != nil {
			return m, fault.Usage.Errorf("%s:%d: %w", file.Path, line.number, err)
		}
		if !known {
			doc = append(doc, line.text)
		}
	}
	m.Doc = strings.Join(strings.Fields(strings.Join(doc, " ")), " ")
	switch m.Kind {
	case kindKeyed:
		if len(m.By) == 0 {
			return m, fault.Usage.Errorf("%s:1: a keyed model needs its `by` columns", file.Path).Hint("add a line such as `-- by: pdl`")
		}
	case kindDocument:
		m.By = []string{documentColumn}
	case kindCheck:
		m.rules = append(m.rules, rule{label: cmp.Or(m.Doc, "no row"), condition: "false", blocking: true})
	}
	return m, nil
}

// apply records one `name: value` line. A name that is no directive, nor a
// slip for one, is part of the description.
func (m *Model) apply(name, value string, line int) (known bool, err error) {
	switch name {
	case "kind":
		if m.Kind = strings.ToLower(value); !slices.Contains(kinds, m.Kind) {
			return true, fault.Usage.Errorf("unknown kind %q", value).Hint("use one of %s", strings.Join(kinds, ", "))
		}
	case "by":
		m.By = columnList(value)
	case "key":
		m.Key = columnList(value)
	case "not null":
		for _, column := range columnList(value) {
			m.rules = append(m.rules, rule{label: column + " is not null", condition: store.Ident(column) + " is not null", line: line})
		}
	case "warn", "require":
		m.rules = append(m.rules, rule{label: value, condition: value, blocking: name == "require", line: line})
	case "keys", "unique", "check", "requires", "required", "warning", "notnull", "kinds", "knd":
		return true, fault.Usage.Errorf("unknown header line %q", name).Hint("use kind, by, key, not null, warn, require or column")
	default:
		pattern, isColumn := strings.CutPrefix(name, "column ")
		if isColumn {
			m.comments = append(m.comments, comment{pattern, value})
		}
		return isColumn, nil
	}
	return true, nil
}

type headerLine struct {
	number int
	text   string
}

// headerLines returns the comment lines that open a file, each with the
// indented lines that continue it.
func headerLines(text string) []headerLine {
	var lines []headerLine
	for i, line := range strings.Split(text, "\n") {
		body, isComment := strings.CutPrefix(strings.TrimSpace(line), "--")
		switch {
		case !isComment && body != "":
			return lines
		case strings.HasPrefix(body, "  ") && len(lines) > 0:
			lines[len(lines)-1].text += " " + strings.TrimSpace(body)
		default:
			lines = append(lines, headerLine{i + 1, strings.TrimSpace(body)})
		}
	}
	return lines
}

func columnList(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || r == ' ' })
}

// describe returns a column's comment: the model's own, else the glossary's.
func (m *Model) describe(column string, glossary []comment) string {
	for _, c := range slices.Concat(m.comments, glossary) {
		if fits, _ := path.Match(c.pattern, column); fits {
			return c.text
		}
	}
	return ""
}

// glossary returns the comments of the columns that many tables share.
func glossary() []comment {
	var comments []comment
	for line := range strings.Lines(embedded("columns.txt")[0].SQL) {
		if pattern, text, found := strings.Cut(line, ": "); found {
			comments = append(comments, comment{pattern, strings.TrimSpace(text)})
		}
	}
	return comments
}

func (m *Model) table() string { return m.schema + "." + store.Ident(m.Name) }

func (m *Model) isView() bool { return m.Kind == kindView || m.Kind == kindCheck }
