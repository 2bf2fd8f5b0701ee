package convert

import (
	"slices"
	"strings"

	"flux/internal/catalog"
)

const (
	separators  = ";\t|," // the likeliest first: a comma may be a decimal one
	sampleLines = 50      // a header is looked for among these, here as in the SQL macro csv_header
)

// layout is how a CSV file is laid out.
type layout struct {
	entry     catalog.Entry
	separator byte
	header    int64    // its line
	columns   []string // folded
}

// csv converts a text file. sound says that its name lets it be a CSV at all.
func (j *job) csv(sound bool) (*Result, error) {
	l, found := j.knownLayout()
	switch {
	case !found && j.name.ByPattern:
		l = j.likelyLayout()
	case !found && !sound && j.claimed:
		return nil, rejected("line 1: neither XML, JSON nor a CSV that flux knows")
	case !found:
		return nil, j.stranger("no line of it has the columns of one")
	}
	missing := slices.DeleteFunc(slices.Clone(l.entry.Needs), func(need string) bool { return slices.Contains(l.columns, need) })
	if len(missing) > 0 {
		return nil, rejected("line %d: this %s file has no column \"%s\"", l.header, l.entry.Codes[0], strings.Join(missing, `", "`)).
			Hint("export it again with all its columns")
	}
	entries, err := j.copyLines(l)
	if err != nil {
		return nil, err
	}
	result := j.result(l.entry, &tree{}, entries)
	for _, column := range l.columns {
		if column != "" {
			result.Paths = append(result.Paths, "lignes/"+column)
		}
	}
	slices.Sort(result.Paths)
	result.Paths = slices.Compact(result.Paths)
	return result, nil
}

// sample calls visit on the first lines of the window, split at separator.
func (j *job) sample(separator byte, visit func(line int64, cells [][]byte)) {
	r := &lineReader{input: &input{buf: j.in.head(), eof: true}, separator: separator}
	for line := int64(1); line <= sampleLines; line++ {
		if ok, _ := r.next(); !ok { // copyLines reports what is wrong
			return
		}
		visit(line, r.cells)
	}
}

// knownLayout finds the first line that is like a flux's header, and the flux
// that it is most like.
func (j *job) knownLayout() (best layout, found bool) {
	entries := j.catalog.Entries()
	if j.name.ByPattern {
		entries = []catalog.Entry{j.named}
	}
	bestScore := 0.0
	for _, separator := range []byte(separators) {
		j.sample(separator, func(line int64, cells [][]byte) {
			if found && line > best.header && bestScore >= 0.5 {
				return
			}
			columns := foldAll(cells)
			for _, e := range entries {
				if score := j.likeness(e, columns); score > bestScore {
					best, bestScore, found = layout{e, separator, line, columns}, score, true
				}
			}
		})
	}
	return best, found
}

// likeness is 0 unless columns may be e's header, and grows with their share in common.
func (j *job) likeness(e catalog.Entry, columns []string) float64 {
	own := slices.Concat(e.Needs, e.Columns)
	common := 0
	for _, column := range own {
		if slices.Contains(columns, column) {
			common++
		}
	}
	share := float64(common) / float64(len(own)+len(columns)-common)
	named := e.Family == j.name.Family
	switch {
	case common == 0:
		return 0
	case named && common == len(columns) && common > len(own)/2:
		// A short R63 header is a whole R66 one: only the name can tell.
		return 2
	case named && (j.name.Known || common > len(own)/2), common >= 2 && common > len(own)/2:
		return share
	default:
		return 0
	}
}

// likelyLayout guesses for a file of unknown columns: the separator that gives
// the most lines one same number of cells, and the first full line of those.
func (j *job) likelyLayout() layout {
	best, bestLines := layout{entry: j.named, separator: separators[0], header: 1}, 0
	for _, separator := range []byte(separators) {
		lines, usual := map[int]int{}, 0
		j.sample(separator, func(_ int64, cells [][]byte) {
			if n := len(cells); width(cells) > 0 {
				lines[n]++
				if lines[n] > lines[usual] || lines[n] == lines[usual] && n > usual {
					usual = n
				}
			}
		})
		score := lines[usual]
		if usual == 1 {
			score = 0
		}
		if score <= bestLines && best.columns != nil {
			continue
		}
		best.separator, best.columns, bestLines = separator, nil, score
		j.sample(separator, func(line int64, cells [][]byte) {
			if best.columns == nil && len(cells) == usual && width(cells) > usual/2 {
				best.header, best.columns = line, foldAll(cells)
			}
		})
	}
	return best
}

func foldAll(cells [][]byte) []string {
	columns := make([]string, len(cells))
	for i, cell := range cells {
		columns[i] = catalog.Fold(string(cell))
	}
	return columns
}

// copyLines writes every line to the body, and counts the filled ones below the header.
func (j *job) copyLines(l layout) (entries int64, err error) {
	const opening = `{"lignes":[`
	b := j.body
	b.opening, b.closing = []byte(opening), []byte("]}")
	r := &lineReader{input: j.in, separator: l.separator}
	oneTable := !j.isDataset() && !l.entry.Whole
	for line := int64(1); ; line++ {
		if ok, err := r.next(); !ok {
			return entries, err
		}
		if line > l.header && width(r.cells) > 0 {
			entries++
			switch {
			case oneTable && width(r.cells) > len(l.columns):
				return 0, rejected("line %d: %d cells under a header of %d", line, width(r.cells), len(l.columns)).
					Hint("quote the cells that hold %q, or export the file again", l.separator)
			case !l.entry.Whole && !r.ended && len(r.cells) < len(l.columns):
				return 0, rejected("line %d: the file is cut short", line)
			}
		}
		if line == 1 || line > l.header+1 {
			err = b.begin()
		} else { // no slice may begin above the first row
			b.entries, b.count = append(b.entries, ','), line
		}
		if err != nil {
			return 0, err
		}
		from := len(b.entries)
		b.entries = appendLine(b.entries, r.cells)
		if line == l.header {
			b.reopening = slices.Concat([]byte(opening), b.entries[from:], []byte(","))
		}
	}
}

func appendLine(out []byte, cells [][]byte) []byte {
	mark := byte('[')
	for _, cell := range cells {
		out, mark = appendString(append(out, mark), cell), ','
	}
	return append(out, ']')
}
