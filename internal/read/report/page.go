package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

// page is all that the template shows. It holds text, in the reader's language.
type page struct {
	Language, Title, Subtitle, Footer string
	Figures                           []figure
	Sections                          []section
	Empty                             string // why there is no section
}

type figure struct {
	Value, Label string
	Alert        bool
}

// section has a chart, a list or both.
type section struct {
	ID, Title, Note string
	Chart           *chart
	List            list
}

type list struct {
	Columns []column
	Rows    []row
	More    string // what was left out, and how to see it
}

// column's Class is one of the style sheet's.
type column struct{ Name, Class string }

type row struct {
	Cells []string
	Alert bool
}

func label(name string) column   { return column{name, "label"} }
func prose(name string) column   { return column{name, "prose"} }
func numeric(name string) column { return column{name, "number"} }

func (l *list) add(alert bool, cells ...string) { l.Rows = append(l.Rows, row{cells, alert}) }

func (l *list) dropEmptyColumns() {
	for i := len(l.Columns) - 1; i >= 0; i-- {
		if slices.ContainsFunc(l.Rows, func(r row) bool { return r.Cells[i] != "" }) {
			continue
		}
		l.Columns = slices.Delete(l.Columns, i, i+1)
		for n, r := range l.Rows {
			l.Rows[n].Cells = slices.Delete(r.Cells, i, i+1)
		}
	}
}

func (p *page) figure(label, value string, alert bool) {
	p.Figures = append(p.Figures, figure{value, label, alert})
}

// show adds a section, less what is empty in it.
func (p *page) show(s section) {
	if s.Chart == nil && len(s.List.Rows) == 0 {
		return
	}
	s.List.dropEmptyColumns()
	p.Sections = append(p.Sections, s)
}

func (p *page) write(w io.Writer) error {
	html, err := template.New("page").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(pageCSS) },
		"add":   func(a, b float64) float64 { return tenth(a + b) },
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return html.Execute(w, p)
}
