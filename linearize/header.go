package linearize

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"flux/internal/fault"
	"flux/internal/store"
)

// rule is a condition that each row should meet.
type rule struct {
	label, condition string
	blocking         bool
	line             int // in the header
}

// comment describes the columns whose name fits a pattern.
type comment struct{ pattern, text string }

var (
	kinds      = []string{kindDocument, kindKeyed, kindSeries, kindTable, kindView, kindStep, kindCheck}
	directives = []string{"kind", "by", "key", "inherited key", "days", "cut", "batch", "not null", "warn", "require"}
	// What other tools call a check, and so would not be meant as description.
	foreignDirectives = []string{"unique", "unique key", "primary key", "pk", "check", "checks", "assert", "test", "tests", "warning", "materialized"}

	headerLine = regexp.MustCompile(`^(?i)(column\s+[^\s:]+|[\pL]+(?:[ _-]+\pL+)?)[\s\x{A0}\x{202F}]*[:=]\s*(.*)$`)
	lacksColon = regexp.MustCompile(`^(?i)(?:(?:kind|by|key|not[ _-]?null)\s+\w+(?:\s*,\s*\w+)*$|(?:warn|require)\s+.*(?:[<>=]|\bis (?:not )?null\b))`)
)

// readHeader takes the comment lines that open the file. A line that is nearly
// a directive, or is one further down, is refused rather than taken for prose.
func (m *Model) readHeader() error {
	var doc []string
	inHeader, seen := true, map[string]bool{}
	for _, line := range commentLines(m.SQL) {
		inHeader = inHeader && !line.belowSQL
		name, value := splitDirective(line.text)
		var err error
		switch pattern, isColumn := strings.CutPrefix(name, "column "); {
		case !inHeader && slices.Contains([]string{"kind", "key", "not null", "warn", "require"}, name):
			err = errors.New("this line belongs in the header, the `--` lines that open the file")
		case !inHeader:
		case isColumn:
			m.comments = append(m.comments, comment{pattern, value})
		case slices.Contains(directives, name):
			err = m.apply(name, value, line.number, seen)
		case isSlip(name):
			err = fmt.Errorf("unknown header line %q", name)
		case lacksColon.MatchString(line.text):
			err = errors.New("a colon is missing after the first word")
		default:
			doc = append(doc, line.text)
		}
		if err != nil {
			return fault.Usage.Errorf("%s:%d: %w", m.path, line.number, err).
				Hint("a header line is `-- NAME: value`, where NAME is kind, by, key, days, cut, not null, warn, require or column")
		}
	}
	m.Doc = strings.Join(strings.Fields(strings.Join(doc, " ")), " ")
	return m.checkHeader()
}

// splitDirective returns the name of a `name: value` line in its usual spelling, or "".
func splitDirective(text string) (name, value string) {
	match := headerLine.FindStringSubmatch(text)
	if match == nil {
		return "", ""
	}
	words := strings.Fields(match[1])
	if strings.EqualFold(words[0], "column") && len(words) == 2 {
		return "column " + words[1], match[2]
	}
	name = strings.Join(strings.FieldsFunc(strings.ToLower(match[1]), func(r rune) bool { return strings.ContainsRune(" _-", r) }), " ")
	return strings.Replace(name, "notnull", "not null", 1), match[2]
}

func isSlip(name string) bool {
	sorted := func(text string) string { return string(slices.Sorted(slices.Values([]rune(text)))) }
	return name != "" && (slices.Contains(foreignDirectives, name) ||
		slices.ContainsFunc([]string{"kind", "key", "not null", "warn", "require"}, func(known string) bool {
			return levenshtein.ComputeDistance(name, known) <= 1+len(known)/7 || sorted(name) == sorted(known)
		}))
}

// apply records one directive.
func (m *Model) apply(name, value string, line int, seen map[string]bool) (err error) {
	if value == "" {
		return fmt.Errorf("%s has no value", name)
	}
	if seen[name] && !slices.Contains([]string{"not null", "warn", "require"}, name) {
		return fmt.Errorf("%s is given twice", name)
	}
	seen[name] = true
	columns := strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return r == ',' || r == ' ' })
	switch name {
	case "kind":
		if m.Kind = strings.ToLower(value); !slices.Contains(kinds, m.Kind) {
			return fmt.Errorf("unknown kind %q: use one of %s", value, strings.Join(kinds, ", "))
		}
	case "by":
		m.By = columns
	case "key", "inherited key":
		m.Key, m.keyInherited = columns, name != "key"
	case "days":
		m.days = columns
	case "cut":
		m.cut = strings.ToLower(value)
	case "batch":
		if m.batchRows, err = strconv.Atoi(value); err != nil || m.batchRows < 1 {
			return fmt.Errorf("batch cannot be %q", value)
		}
	case "not null":
		for _, column := range columns {
			m.rules = append(m.rules, rule{label: column + " is not null", condition: store.Ident(column) + " is not null", line: line})
		}
	default:
		m.rules = append(m.rules, rule{label: value, condition: value, blocking: name == "require", line: line})
	}
	return nil
}

// checkHeader refuses directives that do not go together.
func (m *Model) checkHeader() error {
	refuse := func(cause, hint string) error { return fault.Usage.Errorf("%s:1: %s", m.path, cause).Hint("%s", hint) }
	switch {
	case (m.Kind == kindKeyed || m.Kind == kindSeries) && len(m.By) == 0:
		return refuse("a "+m.Kind+" model needs its `by` columns", "add a line such as `-- by: pdl`")
	case m.Kind == kindSeries && len(m.days) == 0, len(m.days) > 2:
		return refuse("`days` must name the column that dates a row, or its first and its end", "write for example `-- days: debut, fin`")
	case m.cut != "" && m.Kind != kindSeries:
		return refuse("only a series has a `cut`", "add `-- kind: series`, or remove the line")
	case m.Kind == kindStep && len(m.rules)+len(m.Key) > 0:
		return refuse("a step has no rows of its own to check", "move its checks to the model that reads it")
	case m.Kind == kindCheck:
		m.rules = append(m.rules, rule{label: cmp.Or(m.Doc, "no row"), condition: "false", blocking: true})
	}
	return nil
}

type commentLine struct {
	number   int
	text     string
	belowSQL bool
}

// commentLines returns the lines that are only a comment, each with the
// indented lines that continue it. Those of /* */ count as below the header.
func commentLines(text string) []commentLine {
	var lines []commentLine
	belowSQL, inBlock := false, false
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		body, isComment := strings.CutPrefix(line, "--")
		if inBlock = inBlock || strings.HasPrefix(line, "/*"); inBlock {
			body, isComment, belowSQL, inBlock = strings.Trim(line, "/* "), true, true, !strings.Contains(line, "*/")
		}
		if !isComment {
			belowSQL = belowSQL || line != ""
			continue
		}
		trimmed := strings.TrimLeft(body, "- \t")
		if strings.HasPrefix(body, "  ") && len(lines) > 0 && !isDirective(trimmed) {
			lines[len(lines)-1].text += " " + trimmed
		} else {
			lines = append(lines, commentLine{i + 1, trimmed, belowSQL})
		}
	}
	return lines
}

func isDirective(text string) bool {
	name, _ := splitDirective(text)
	return slices.Contains(directives, name) || strings.HasPrefix(name, "column ") || isSlip(name)
}
