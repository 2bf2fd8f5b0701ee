package convert

import (
	"regexp"
	"slices"
	"strings"

	"flux/internal/catalog"
)

const csvOpening = `{"lignes":[`

// table is the beginning of a CSV file, cut at one separator.
type table struct {
	lines     [][]string
	separator byte
	entry     catalog.Entry
	header    int // its index
}

// csv converts a text file. sound says that its name lets it be a CSV at all.
func (j *job) csv(sound bool) (*Result, error) {
	t, found := j.fluxTable()
	switch {
	case !found && j.name.ByPattern:
		t = j.datasetTable()
	case !found && !sound && j.claimed:
		return nil, rejected("line 1: neither XML, JSON nor a CSV that flux knows")
	case !found:
		return nil, j.unknownFlux(j.describeTable())
	}
	result, err := j.lines(t, &lineReader{input: j.in, separator: t.separator})
	if err == nil && t.entry.Title != "" && result.Entries == 0 {
		return nil, Unknown("an export of the portal that holds no measure")
	}
	return result, err
}

// describeTable says what a text or a sheet of no known flux seems to be.
func (j *job) describeTable() string {
	for _, line := range j.sample(';').lines {
		switch names := catalog.FoldAll(line); {
		case names[0] == "horodate":
			return "a history of measures without the first lines, which name its meter"
		case slices.Contains(names, "date_du_tele_releve"):
			return "the portal's export of indexes, where only its load curves, daily energies and peaks are read"
		case slices.Contains(names, "valeur_en_kw") || slices.Contains(names, "valeur_en_kwh"):
			return "an export of the portal without the first lines, which name its meter"
		}
	}
	if j.sheet != "" {
		return ""
	}
	return "a text in which no line has the columns of an Enedis file"
}

// lines converts a table whose header is known, from its first line.
func (j *job) lines(t table, r *lineReader) (*Result, error) {
	if usualWidth(t.lines) == 0 {
		if _, err := r.next(); err != nil {
			return nil, err
		}
		return nil, rejected("the file has no header line")
	}
	columns := catalog.FoldAll(t.lines[t.header])
	if err := j.checkColumns(t, columns); err != nil {
		return nil, err
	}
	result := j.result(t.entry, &tree{}, 0)
	if err := j.copyLines(t, r, result); err != nil {
		return nil, err
	}
	for _, column := range slices.Compact(slices.Sorted(slices.Values(columns))) {
		if column != "" {
			result.Paths = append(result.Paths, "lignes/"+strings.ReplaceAll(column, "_", " "))
		}
	}
	return result, nil
}

// checkColumns tells a file that has lost a column from one in a form that has others in its place.
func (j *job) checkColumns(t table, columns []string) error {
	missing := without(t.entry.Needs, columns)
	if len(missing) == 0 {
		return nil
	}
	code, foreign := t.entry.Codes[0], without(columns, slices.Concat(t.entry.Needs, t.entry.Columns, []string{""}))
	if isOtherForm := len(foreign) > len(missing) && !j.name.ByPattern; !isOtherForm {
		return rejected("line %d: this %s file has no column \"%s\"", t.header+1, code, strings.ReplaceAll(strings.Join(missing, `", "`), "_", " ")).
			Hint("export it again with all its columns")
	}
	seems := "a table in a form that flux does not read, though it has some of Enedis's columns"
	if j.name.Family == "" {
		return Unknown(seems)
	}
	return rejected("it is %s", seems).Hint("ask for these data in another form, or declare the file as a dataset in flux.yaml")
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// separators returns those that the file may use, the likeliest first: a comma may be a decimal one.
func (j *job) separators() []byte {
	if j.sheet != "" {
		return []byte(";")
	}
	return []byte(";\t|,")
}

// sample returns the first lines of the window, cut at separator.
func (j *job) sample(separator byte) table {
	t := table{separator: separator, entry: j.named}
	r := &lineReader{input: &input{buf: j.in.head(), eof: true}, separator: separator}
	for len(t.lines) < SampleLines {
		if ok, _ := r.next(); !ok { // copyLines reports what is wrong
			break
		}
		line := make([]string, len(r.cells))
		for i, cell := range r.cells {
			line[i] = string(cell)
		}
		t.lines = append(t.lines, line)
	}
	return t
}

// fluxTable finds the separator that shows the best header of a known flux.
func (j *job) fluxTable() (best table, found bool) {
	entries, bestScore := j.catalog.Entries(), 0.0
	if j.name.ByPattern {
		entries = []catalog.Entry{j.named}
	}
	for _, separator := range j.separators() {
		t, score := j.sample(separator), 0.0
		if t.header, t.entry, score = fluxHeader(t.lines, entries, j.name); score > bestScore {
			best, bestScore = t, score
		}
	}
	return best, bestScore > 0
}

var notAName = regexp.MustCompile(`^[\d\s.+€%-]*$|^ `)

// datasetTable finds the separator that shows the most declared columns, and then
// gives the most lines the cells of their header. A comma is a decimal mark, or part
// of a text, if the first line has none and the header would not be made of names.
func (j *job) datasetTable() (best table) {
	var declared []string
	if j.named.Dataset != nil {
		declared = j.named.Dataset.Columns
	}
	bestScore := -1
	for _, separator := range j.separators() {
		t, found := j.sample(separator), 0
		if usualWidth(t.lines) == 0 {
			return t
		}
		t.header, found, _ = DatasetHeader(t.lines, declared)
		header, score := t.lines[t.header], SampleLines*found
		for _, line := range t.lines[t.header:] {
			if len(line) == len(header) && len(header) > 1 {
				score++
			}
		}
		if separator == ',' && t.header > 0 && found == 0 && notAName.MatchString(header[len(header)-1]) && width(header) == len(header) {
			continue
		}
		if score > bestScore {
			best, bestScore = t, score
		}
	}
	return best
}

// copyLines writes every line to the body, and counts the filled ones below the header.
func (j *job) copyLines(t table, r *lineReader, result *Result) error {
	b, header := j.body, t.lines[t.header]
	filled := make([]bool, len(header))
	if b.opening, b.closing = []byte(csvOpening), []byte("]}"); j.sheet != "" {
		b.closing, result.Layout.Sheet = append(appendString([]byte(`],"feuille":`), []byte(j.sheet)), '}'), true
	}
	headerLine := int64(t.header + 1)
	var note int64 // the first of the lone texts that follow a blank line, while no row does
	for line := int64(1); ; line++ {
		if ok, err := r.next(); !ok {
			result.Layout.Header, result.Layout.Names = t.header+1, columnNames(header, filled)
			if err == nil && note > 0 {
				return rejected("line %d seems to be a note below the table", note).Hint("remove it or, if it is a row, the blank line above it")
			}
			return err
		}
		if cells := width(r.cells); line > headerLine && cells > 0 {
			if !t.mayBeNote(r.cells) {
				note = 0
			} else if note == 0 && result.Entries > 0 && line > result.Layout.Lines+1 {
				note = line
			}
			result.Entries, result.Layout.Lines = result.Entries+1, line
			noteLine(&result.Layout, filled, r.cells, result.Entries)
			if err := t.checkLine(r, line, j.sheet != ""); err != nil {
				return err
			}
		}
		result.OpenEnded = !r.ended
		if line > 1 && line <= headerLine+1 { // no slice may begin above the first row
			b.entries, b.count = append(b.entries, ','), line
		} else if err := b.begin(); err != nil {
			return err
		}
		from := len(b.entries)
		b.entries = appendLine(b.entries, r.cells)
		if line == headerLine {
			b.reopening = slices.Concat([]byte(csvOpening), b.entries[from:], []byte(","))
		}
	}
}

var (
	totalsLine   = regexp.MustCompile(`^(grand_|sous_|sub_?)?(tota(l|ux)|somme)`)
	severalWords = regexp.MustCompile(`\pL.* .*\pL`)
)

// mayBeNote reports whether a line, in a dataset of several columns, has only some words in one cell.
func (t table) mayBeNote(cells [][]byte) bool {
	last := width(cells) - 1
	return t.entry.Dataset != nil && width(cells[:last]) == 0 && width(t.lines[t.header]) > last+1 &&
		severalWords.Match(cells[last]) && !totalsLine.MatchString(catalog.Fold(string(cells[last])))
}

// reordersHeader reports whether a line has the header's names, in another order.
func (t table) reordersHeader(cells [][]byte) bool {
	header, moved := t.lines[t.header], false
	if len(cells) < width(header) {
		return false
	}
	for i, name := range header[:width(header)] {
		if !slices.ContainsFunc(cells, func(cell []byte) bool { return string(cell) == name }) {
			return false
		}
		moved = moved || string(cells[i]) != name
	}
	return moved
}

// checkLine refuses a line whose values might land in the wrong columns. It never quotes one.
func (t table) checkLine(r *lineReader, line int64, inSheet bool) error {
	header := t.lines[t.header]
	switch {
	case t.entry.Whole: // it holds several tables
	case width(r.cells) > len(header) && inSheet:
		return rejected("row %d has a value to the right of the last column name", line).Hint("name that column, or clear it")
	case width(r.cells) > len(header):
		return rejected("line %d: %d cells under a header of %d", line, width(r.cells), len(header)).
			Hint("quote the cells that hold %q, or export the file again", t.separator)
	case t.entry.Dataset != nil && t.reordersHeader(r.cells):
		return rejected("line %d repeats the header, with its columns in another order", line).Hint("split the file there")
	case len(r.cells) >= len(header), inSheet:
	case !r.ended:
		return rejected("line %d: the file is cut short", line)
	case t.entry.Dataset != nil && len(r.cells) < width(header) && !totalsLine.MatchString(catalog.Fold(string(r.cells[0]))):
		return rejected("line %d: %d cell(s) under a header of %d", line, len(r.cells), width(header)).
			Hint("remove that line if it is a note; otherwise give it the cells that it lacks, even empty")
	}
	return nil
}

func appendLine(out []byte, cells [][]byte) []byte {
	mark := byte('[')
	for _, cell := range cells {
		out, mark = appendString(append(out, mark), cell), ','
	}
	return append(out, ']')
}
