package linearize

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"flux/internal/fault"
	"flux/internal/store"
)

//go:embed models
var embedded embed.FS

// The kinds of model. See docs/models.md.
const (
	kindDocument = "document"
	kindKeyed    = "keyed"
	kindSeries   = "series"
	kindTable    = "table"
	kindView     = "view"
	kindStep     = "step"
	kindCheck    = "check"
)

// File is a user's model. Its table is named after it, in flux_user.
type File struct {
	Path, SQL string
	IsDataset bool // it is written from flux.yaml
}

// Name returns that of its table.
func (f File) Name() string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(f.Path)), ".sql")
}

// Model is one .sql file: a header, then the SELECT that defines a table.
type Model struct {
	Name, Doc, Kind string
	SQL             string   // the whole file
	Key             []string // columns that identify a row
	By              []string // columns that split the work into independent groups

	path, schema string
	days         []string // the columns that date a row: its day, or its first and its end
	cut          string   // the column that marks the rows from which a series can resume
	batchRows    int      // input rows that one query takes
	keyInherited bool     // the key follows from those of its inputs, which are checked
	isDataset    bool
	rules        []rule
	comments     []comment
}

var modelName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Models returns the built-in models, then those of the user's that are sound.
// The error names the others.
func Models(user []File) ([]Model, error) {
	models := slices.Clone(builtin().models)
	var broken []error
	for _, file := range user {
		model, err := parseUserModel(file, models)
		if broken = append(broken, err); err == nil {
			models = append(models, model)
		}
	}
	return models, errors.Join(broken...)
}

// Macros returns the macros that models, and `flux query`, can call.
func Macros() store.Macros { return builtin().macros }

// Release identifies the built-in models.
func Release() string {
	var texts []string
	for _, file := range embeddedFiles() {
		texts = append(texts, file.SQL)
	}
	return digest(texts...)
}

// library is the content of the folder models.
type library struct {
	models   []Model
	macros   store.Macros
	glossary []comment // of the columns that many tables share

	glossaryDigest string
}

var embeddedFiles = sync.OnceValue(func() (files []File) {
	_ = fs.WalkDir(embedded, ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := embedded.ReadFile(name); err == nil { // else a folder
			files = append(files, File{Path: name, SQL: string(text)})
		}
		return nil
	})
	return files
})

var builtin = sync.OnceValue(func() library {
	lib := library{macros: store.Macros{}}
	schemas := map[string]string{"staging": store.Staging, "intermediate": store.Staging, "compatible": store.Enedis, "complete": store.Enedis}
	for _, file := range embeddedFiles() {
		switch {
		case strings.Contains(file.Path, "macros"):
			lib.macros.Add(file.SQL)
		case path.Ext(file.Path) == ".txt":
			lib.glossary, lib.glossaryDigest = parseGlossary(file.SQL), digest(file.SQL)
		default:
			model, err := parseModel(file, schemas[strings.Split(file.Path, "/")[1]])
			if err != nil {
				panic(err) // any test meets it
			}
			lib.models = append(lib.models, model)
		}
	}
	return lib
})

func parseModel(file File, schema string) (Model, error) {
	m := Model{
		Name: file.Name(),
		SQL:  strings.ReplaceAll(strings.TrimPrefix(file.SQL, "\ufeff"), "\r\n", "\n"),
		Kind: kindTable, path: file.Path, schema: schema, batchRows: defaultBatchRows,
	}
	return m, m.readHeader()
}

func parseUserModel(file File, others []Model) (Model, error) {
	m, err := parseModel(file, store.User)
	m.isDataset = file.IsDataset
	if store.Relation(m.Name) != "" || strings.HasPrefix(m.Name, rawPrefix) || !modelName.MatchString(m.Name) {
		return m, fault.Usage.Errorf("%s: %q cannot name a table", file.Path, m.Name).
			Hint("rename the file: letters, digits and _, not starting with raw_, and not a name of the ledger")
	}
	if i := slices.IndexFunc(others, func(other Model) bool { return other.Name == m.Name }); i >= 0 {
		return m, fault.Usage.Errorf("%s: the name %s is taken by %s", file.Path, m.Name, others[i].path).Hint("rename the file")
	}
	return m, err
}

func parseGlossary(text string) []comment {
	var comments []comment
	for line := range strings.Lines(text) {
		if pattern, text, found := strings.Cut(line, ": "); found {
			comments = append(comments, comment{pattern, strings.TrimSpace(text)})
		}
	}
	return comments
}

// describe returns a column's comment: the model's own, else the glossary's.
func (m *Model) describe(column string) string {
	for _, c := range slices.Concat(m.comments, builtin().glossary) {
		if fits, _ := path.Match(c.pattern, column); fits {
			return c.text
		}
	}
	return ""
}

func (m *Model) table() string { return m.schema + "." + store.Ident(m.Name) }

// isStored is false of the models whose SQL runs inside the queries that read them.
func (m *Model) isStored() bool { return m.Kind != kindView && m.Kind != kindStep }

func digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// IsCompatible reports whether a table is one of electricore's.
func IsCompatible(name string) bool {
	_, err := fs.Stat(embedded, "models/compatible/"+name+".sql")
	return err == nil
}
