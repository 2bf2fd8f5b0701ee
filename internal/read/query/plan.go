package query

import (
	"context"
	"io"
	"regexp"
	"strings"

	"flux/internal/output"
	"flux/internal/sqltext"
	"flux/internal/store"
)

// CutExplain splits a statement into its EXPLAIN with any options, which may be empty, and the rest.
func CutExplain(text string) (explain, rest string) {
	words := sqltext.Plain(sqltext.Tokens(text))
	explain = explainWords.FindString(words)
	tokens, taken := sqltext.Tokens(text), len(strings.Fields(explain))
	if explain == "" || taken == len(tokens) {
		return "", text
	}
	return explain, text[tokens[taken].Offset:]
}

var explainWords = regexp.MustCompile(`^(?i)explain (analy[sz]e |\( (analy[sz]e|format) [\w ,]*\) )?`)

// PrintPlan writes DuckDB's plan of the statement: as it is drawn or, in a format for programs, as a row.
func (s Select) PrintPlan(ctx context.Context, db *store.DB, explain string, w io.Writer, format output.Format) error {
	statement := explain + " " + s.From
	if format != "" && format != output.Aligned {
		rows, err := db.QueryContext(ctx, statement)
		if err != nil {
			return ExplainRun(ctx, db, err)
		}
		return output.Rows(w, rows, format)
	}
	var title, plan string
	if err := db.QueryRowContext(ctx, statement).Scan(&title, &plan); err != nil {
		return ExplainRun(ctx, db, err)
	}
	_, err := io.WriteString(w, output.Printable(plan))
	return err
}
