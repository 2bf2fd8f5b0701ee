// Package report writes one HTML page about the portfolio or about a meter.
// The page has no script and asks for nothing: its charts are inline SVG.
package report

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"time"

	"flux/internal/read/audit"
	"flux/internal/store"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

// listed is the most rows that a list shows, so that the page stays small.
const listed = 12

type page struct {
	Title, Subtitle string
	Figures         []figure
	Sections        []section
}

type figure struct {
	Value, Label string
	Alert        bool
}

// section has a chart, a list or both; with neither, it shows Empty.
type section struct {
	ID, Title, Note, Empty string
	Chart                  *chart
	List                   list
}

type list struct {
	Columns []column
	Rows    []row
	More    string // what was left out, and how to see it
}

type column struct {
	Name   string
	Number bool
}

type row struct {
	Cells []string
	Alert bool
}

// Scope is what a page is about: with no meter and no contract, the portfolio.
type Scope struct {
	PDL, Contract string
	From, To      time.Time // Paris midnights; zero for the default
}

// builder gathers a page. Its period is by default the year up to the newest delivery,
// and not up to today, so that the same database always gives the same page.
type builder struct {
	page
	audit.Options
	asked    Scope
	db       *store.DB
	meter    string // a condition on pdl
	from, to time.Time
	since    time.Time // from or, on the day of a move, its hour
}

// Write writes the page.
func Write(ctx context.Context, db *store.DB, known audit.Options, scope Scope, w io.Writer) error {
	b := builder{page: page{Title: "Portfolio"}, meter: "true", Options: known, asked: scope}
	m := &meter{builder: b}
	switch {
	case scope.Contract != "":
		return m.write(ctx, db, w, m.contractPeriod, m.daily, m.indexes, m.curve, m.peaks, m.events)
	case scope.PDL != "":
		return m.write(ctx, db, w, m.period, m.daily, m.indexes, m.curve, m.peaks, m.events, m.anomalies)
	}
	return b.write(ctx, db, w, b.portfolioPeriod, b.readiness, b.deliveries, b.supplied, b.monthly, b.curve, b.invoices, b.anomalies)
}

func (b *builder) write(ctx context.Context, db *store.DB, w io.Writer, parts ...func(context.Context) error) error {
	b.db = db
	for _, part := range parts {
		if err := part(ctx); err != nil {
			return err
		}
	}
	html, err := template.New("page").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(pageCSS) },
		"add":   func(a, b float64) float64 { return tenth(a + b) },
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return html.Execute(w, b.page)
}

// cover sets the period to the days asked for. Otherwise it has whole days that end
// with last: those since first, within the last thirteen calendar months.
func (b *builder) cover(first, last time.Time) {
	b.from, b.to = startOfDay(first), cmp.Or(b.asked.To, startOfDay(last).AddDate(0, 0, 1))
	if earliest := startOfMonth(b.to.AddDate(0, 0, -1)).AddDate(-1, 0, 0); b.from.Before(earliest) || !b.from.Before(b.to) {
		b.from = earliest
	}
	if b.from = cmp.Or(b.asked.From, b.from); !b.from.Before(b.to) {
		b.to = b.from.AddDate(0, 0, 1)
	}
	b.since = b.from
	b.Subtitle = fmt.Sprintf("From %s (included) to %s (excluded), in Paris time", day(b.from), day(b.to))
}

func (b *builder) figure(value, label string, alert bool) {
	b.Figures = append(b.Figures, figure{value, label, alert})
}

// section adds a section, and returns it for filling in before the next is added.
func (b *builder) section(id, title, note, empty string) *section {
	b.Sections = append(b.Sections, section{ID: id, Title: title, Note: note, Empty: empty})
	return &b.Sections[len(b.Sections)-1]
}

// selectRows runs a query whose columns are the cells of a list, then whether the row is an alert.
func (b *builder) selectRows(ctx context.Context, l *list, query string, args ...any) (err error) {
	l.Rows, err = store.Select(ctx, b.db, func(r *row) []any {
		r.Cells = make([]string, len(l.Columns))
		fields := make([]any, len(r.Cells))
		for i := range fields {
			fields[i] = &r.Cells[i]
		}
		return append(fields, &r.Alert)
	}, query, args...)
	return err
}

func energy(wh float64) string {
	switch {
	case wh >= 1e10:
		return number(wh/1e9, 1) + " GWh"
	case wh >= 1e7:
		return number(wh/1e6, 1) + " MWh"
	default:
		return number(wh/1e3, 0) + " kWh"
	}
}
