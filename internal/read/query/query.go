// Package query runs a user's SELECT: it refuses anything else, explains what
// is wrong with it, and hands over its rows as DuckDB makes them.
package query

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"flux/internal/fault"
	"flux/internal/output"
	"flux/internal/read/tables"
	"flux/internal/sqltext"
	"flux/internal/store"
)

// Select is one statement that only reads.
type Select struct {
	From    string // the statement in parentheses, fit to follow FROM
	Table   string // its name, if a table was asked for
	Columns []output.Column
	sorted  bool
}

var (
	bareName     = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)
	missingTable = regexp.MustCompile(`Table with name (\S+) does not exist`)
)

// Parse accepts a SELECT or a table's name. Its rows are not computed yet.
func Parse(ctx context.Context, db *store.DB, text string) (Select, error) {
	text, err := onlyStatement(text)
	if err != nil {
		return Select{}, err
	}
	if err := db.DefineFor(ctx, text); err != nil {
		return Select{}, err
	}
	var s Select
	if name := strings.TrimSpace(text); bareName.MatchString(name) {
		table, err := tables.Find(ctx, db, name)
		if err != nil {
			return s, err
		}
		s.Table, text = table.Name, "from "+table.Qualified()
	}
	if err := checkSyntax(ctx, db, text, "("+text+"\n)"); err != nil {
		return s, err
	}
	s.From = "(" + sqltext.GuardWindows(text) + "\n)"
	rows, err := db.QueryContext(ctx, "from "+s.From+" limit 0")
	if err != nil {
		// Binding the bare text again gives a message that quotes only what the user wrote.
		if statement, bare := db.PrepareContext(ctx, text); bare != nil {
			err = bare
		} else {
			_ = statement.Close()
		}
		return s, explain(ctx, db, err)
	}
	s.Columns, err = output.ColumnsOf(rows)
	return s, errors.Join(err, rows.Close())
}

// Own is Parse for a statement of flux's own, which ends in ORDER BY. name is that of its sheet.
func Own(ctx context.Context, db *store.DB, name, text string) (Select, error) {
	s := Select{From: "(" + text + "\n)", Table: name, sorted: true}
	if err := db.DefineFor(ctx, text); err != nil {
		return s, err
	}
	rows, err := db.QueryContext(ctx, "from "+s.From+" limit 0")
	if err != nil {
		return s, err
	}
	s.Columns, err = output.ColumnsOf(rows)
	return s, errors.Join(err, rows.Close())
}

// onlyStatement drops a final semicolon, and refuses what follows one.
func onlyStatement(text string) (string, error) {
	end, ended := 0, false
	for _, token := range sqltext.Tokens(text) {
		switch {
		case token.Text == ";":
			ended = true
		case ended:
			return "", fault.Usage.Errorf("the SQL holds several statements").Hint("give one SELECT at a time")
		default:
			end = token.Offset + len(token.Text)
		}
	}
	if end == 0 {
		return "", fault.Usage.Errorf("the SQL is empty").Hint("give a SELECT, or a name from `flux tables`")
	}
	return text[:end], nil
}

// checkSyntax only parses. Of all valid statements, only those that read may
// stand in parentheses after FROM.
func checkSyntax(ctx context.Context, db *store.DB, text, enclosed string) error {
	const syntaxError = `select case when j ->> 'error_type' = 'parser' then j ->> 'error_message' else '' end
		from (select json_serialize_sql(?::varchar) as j)`
	var alone, within string
	err := errors.Join(db.QueryRowContext(ctx, syntaxError, text).Scan(&alone),
		db.QueryRowContext(ctx, syntaxError, "from "+enclosed).Scan(&within))
	switch {
	case err != nil:
		return err
	case alone != "":
		return fault.Usage.Errorf("in the SQL: %s", alone).Hint("the dialect is DuckDB's; put the whole statement in quotes, or pipe it in with -")
	case within != "":
		return fault.Usage.Errorf("only a SELECT can be run: this command is read-only").
			Hint("`flux export` writes a result to a file; for tables of your own, see --models")
	}
	return nil
}

// ExplainRun gives its class and next step to the error of a statement built
// around a Select. It drops the excerpt, which is not what the user wrote.
func ExplainRun(ctx context.Context, db *store.DB, err error) error {
	if cause := (*duckdb.Error)(nil); errors.As(err, &cause) {
		cause.Msg, _, _ = strings.Cut(cause.Msg, "\n\nLINE ")
	}
	return explain(ctx, db, err)
}

func explain(ctx context.Context, db *store.DB, err error) error {
	var cause *duckdb.Error
	if !errors.As(err, &cause) || ctx.Err() != nil {
		return err
	}
	if match := missingTable.FindStringSubmatch(cause.Msg); match != nil {
		if _, err := tables.Find(ctx, db, match[1]); err != nil {
			return err
		}
	}
	outside := []duckdb.ErrorType{duckdb.ErrorTypeIO, duckdb.ErrorTypeFatal, duckdb.ErrorTypeInternal, duckdb.ErrorTypePermission}
	switch {
	case cause.Type == duckdb.ErrorTypeOutOfMemory:
		line, _, _ := strings.Cut(cause.Msg, "\n")
		return fault.Failed.Errorf("%s", line).Hint("filter on pdl or on dates, or raise --memory-limit")
	case slices.Contains(outside, cause.Type):
		return fmt.Errorf("running the SQL: %w", cause)
	default:
		return fault.Usage.Errorf("in the SQL: %w", cause).Hint("`flux tables TABLE` lists a table's columns and their types")
	}
}
