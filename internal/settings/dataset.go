package settings

import (
	"cmp"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/dataset"
)

type datasetConfig struct {
	Files       text                  `yaml:"files"`
	Records     text                  `yaml:"records"`
	Columns     entries[columnConfig] `yaml:"columns"`
	Load        text                  `yaml:"load"`
	Key         []text                `yaml:"key"`
	Delta       text                  `yaml:"delta"`
	SameName    text                  `yaml:"same_name"`
	Parts       count                 `yaml:"parts"`
	DecimalMark text                  `yaml:"decimal_mark"`
	DateFormat  text                  `yaml:"date_format"`
}

type columnConfig struct {
	Type     text   `yaml:"type"`
	From     []text `yaml:"from"`
	Optional text   `yaml:"optional"`
}

func (c *datasetConfig) short() *text { return &c.Files }
func (c *columnConfig) short() *text  { return &c.Type }

// Catalog returns the built-in flux and the user's datasets.
func (s *Settings) Catalog() *catalog.Catalog { return s.catalog }

// addDatasets checks some declarations and enters them in the catalogue.
func (s *Settings) addDatasets(declared entries[datasetConfig], defaults datasetConfig) error {
	for _, one := range declared {
		d, err := s.file.dataset(one.name, one.line, one.value.over(defaults))
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(s.Datasets, func(other dataset.Dataset) bool { return strings.EqualFold(other.Files, d.Files) }); i >= 0 {
			return s.file.errorf(one.line, "%s takes the same files as %s", d.Name, s.Datasets[i].Name).Hint("a file belongs to one dataset; a model can make a second table from it")
		}
		if s.catalog, err = s.catalog.With(d.Entry()); err != nil {
			return s.file.errorf(one.line, "%w", err)
		}
		s.Datasets = append(s.Datasets, d)
	}
	return nil
}

// over gives a dataset the defaults for what it leaves out. One that chooses
// another load than the defaults' does not inherit their key and delta.
func (c datasetConfig) over(defaults datasetConfig) datasetConfig {
	if c.Load.value != "" && defaults.Load.value != "" && c.Load.value != defaults.Load.value {
		defaults.Key, defaults.Delta = nil, text{}
	}
	c.Files, c.Records, c.Load = cmp.Or(c.Files, defaults.Files), cmp.Or(c.Records, defaults.Records), cmp.Or(c.Load, defaults.Load)
	c.Delta, c.Parts, c.SameName = cmp.Or(c.Delta, defaults.Delta), cmp.Or(c.Parts, defaults.Parts), cmp.Or(c.SameName, defaults.SameName)
	c.DecimalMark, c.DateFormat = cmp.Or(c.DecimalMark, defaults.DecimalMark), cmp.Or(c.DateFormat, defaults.DateFormat)
	if c.Key == nil {
		c.Key = defaults.Key
	}
	for _, column := range defaults.Columns {
		if !slices.Contains(c.Columns.names(), column.name) {
			c.Columns = append(c.Columns, column)
		}
	}
	return c
}

func (c *config) dataset(name string, line int, written datasetConfig) (dataset.Dataset, error) {
	d := dataset.Dataset{
		Name: name, Files: written.Files.value, Load: cmp.Or(strings.ToLower(written.Load.value), dataset.Append),
		Parts: int(written.Parts), DecimalMark: written.DecimalMark.value, DateFormat: written.DateFormat.value, SameName: written.SameName.value,
		Records: strings.FieldsFunc(written.Records.value, func(r rune) bool { return r == '/' }),
	}
	loads := []string{dataset.Append, dataset.Replace, dataset.Merge}
	numbered, counted := strings.Contains(d.Files, dataset.PartMark), strings.Contains(d.Files, dataset.PartsMark)
	switch {
	case d.Files == "":
		return d, c.errorf(line, "dataset %s has no files", name).Hint("add a pattern, as in `files: %s_*.csv`", name)
	case !slices.Contains(loads, d.Load):
		return d, suggest(c.errorf(written.Load.line, "unknown load %q", written.Load.value), d.Load, loads)
	case !slices.Contains([]string{"", ",", "."}, d.DecimalMark):
		return d, c.errorf(written.DecimalMark.line, "decimal_mark cannot be %q", d.DecimalMark).Hint(`write "," or "."`)
	case !slices.Contains([]string{"", dataset.Append, dataset.Replace}, d.SameName):
		return d, c.errorf(written.SameName.line, "same_name cannot be %q", d.SameName).Hint("write append or replace")
	case d.DateFormat != "" && !dataset.IsDateFormat(d.DateFormat):
		return d, c.errorf(written.DateFormat.line, "date_format cannot be %q", d.DateFormat).Hint(`write it for strptime, as in "%%m/%%d/%%Y"`)
	case numbered != (counted || d.Parts > 0):
		return d, c.errorf(written.Files.line, "the parts of %s cannot be counted", name).Hint("put {part} in the pattern, and either {parts} there or a `parts:` line")
	case d.Load == dataset.Merge && len(written.Key) == 0:
		return d, c.errorf(written.Load.line, "a merge needs a key").Hint("add `key:` with the columns that identify a row")
	case d.Load != dataset.Merge && written.Delta.value != "":
		return d, c.errorf(written.Delta.line, "delta has no effect without a merge").Hint("add `load: merge`, or remove it")
	}
	var names []string
	for _, one := range written.Columns {
		column, err := c.column(one)
		if err == nil && (column.Name == "" || slices.Contains(names, column.Name)) {
			err = c.errorf(one.line, "%q cannot name a column, or names one twice", one.name).Hint("choose another name, and give the file's in `from:`")
		}
		if err != nil {
			return d, err
		}
		d.Columns, names = append(d.Columns, column), append(names, column.Name)
	}
	for _, used := range append(slices.Clone(written.Key), written.Delta) {
		switch {
		case used.line == 0 || slices.Contains(names, catalog.Fold(used.value)):
		case len(names) == 0:
			return d, c.errorf(used.line, "%s is not a declared column", used.value).Hint("add `columns:`, with a `name: type` line for each")
		default:
			return d, suggest(c.errorf(used.line, "%s is not a declared column", used.value), used.value, names)
		}
	}
	for _, key := range written.Key {
		d.Key = append(d.Key, catalog.Fold(key.value))
	}
	d.Delta = catalog.Fold(written.Delta.value)
	if i := slices.Index(names, d.Delta); i >= 0 && d.Columns[i].Type == "text" {
		return d, c.errorf(written.Delta.line, "the delta %s is text, in which 9 comes after 10", d.Delta).Hint("declare it as a date, a timestamp or a number")
	}
	return d, nil
}

func (c *config) column(written entry[columnConfig]) (dataset.Column, error) {
	kind, optional := written.value.Type, written.value.Optional
	column := dataset.Column{Name: catalog.Fold(written.name), Type: cmp.Or(strings.ToLower(kind.value), "text"), Optional: optional.value == "true"}
	for _, step := range written.value.From {
		column.From = append(column.From, step.value)
	}
	if column.From == nil {
		column.From = []string{written.name}
	}
	switch {
	case !dataset.IsType(column.Type):
		return column, suggest(c.errorf(kind.line, "unknown type %q", kind.value), kind.value, dataset.Types())
	case !slices.Contains([]string{"", "true", "false"}, optional.value):
		return column, c.errorf(optional.line, "optional cannot be %q", optional.value).Hint("write true or false")
	}
	return column, nil
}
