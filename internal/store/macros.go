package store

import (
	"context"
	"slices"
	"strings"

	"flux/internal/sqltext"
)

// Macro is a `create macro` statement.
type Macro struct {
	Name   string
	Tokens []sqltext.Token
	Plain  string // its text without comments and layout
	Source string // as written, with the comment above it
	body   string // all that follows its name
}

// Macros is a library, by name. Its macros are defined in memory when a statement
// calls them, and never in the file, which other DuckDB clients must be able to read.
type Macros map[string]*Macro

// Add takes the `create macro` statements of a file.
func (m Macros) Add(sql string) {
	tokens := sqltext.Tokens(sql)
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t sqltext.Token) bool { return t.Text == ";" })
		name := tokens[2].Text
		paragraph := strings.LastIndex(sql[:tokens[0].Offset], "\n\n") + 1
		m[name] = &Macro{
			Name:   name,
			Tokens: tokens[3:end],
			Plain:  sqltext.Plain(tokens[2:end]),
			Source: strings.TrimSpace(sql[paragraph : tokens[end].Offset+1]),
			body:   sql[tokens[3].Offset:tokens[end].Offset],
		}
		tokens = tokens[end+1:]
	}
}

// CalledBy returns the macros that some SQL needs, each after those that it calls.
func (m Macros) CalledBy(tokens []sqltext.Token) []*Macro { return m.collect(tokens, nil) }

func (m Macros) collect(tokens []sqltext.Token, found []*Macro) []*Macro {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].Text != "(" {
			continue
		}
		if macro := m[strings.ToLower(strings.Trim(tokens[i-1].Text, `"`))]; macro != nil && !slices.Contains(found, macro) {
			found = append(m.collect(macro.Tokens, found), macro)
		}
	}
	return found
}

// Define makes macros callable, on every connection.
func (db *DB) Define(ctx context.Context, macros []*Macro) error {
	db.defining.Lock()
	defer db.defining.Unlock()
	var statements, names []string
	for _, macro := range macros {
		if !db.defined[macro.Name] && !slices.Contains(names, macro.Name) {
			statements = append(statements, "create or replace macro memory.main."+macro.Name+macro.body+"\n")
			names = append(names, macro.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	err := Exec(ctx, db, strings.Join(statements, ";"))
	for _, name := range names {
		db.defined[name] = err == nil
	}
	return err
}

// DefineView makes a query readable by a name, on every connection, for as long as the database is open.
func (db *DB) DefineView(ctx context.Context, name, query, comment string) error {
	view := "memory.main." + Ident(name)
	return Exec(ctx, db, "create or replace view "+view+" as "+query, "comment on view "+view+" is "+Literal(comment))
}

// DefineFor has Options.Library define what a statement needs.
func (db *DB) DefineFor(ctx context.Context, sql string) error {
	if db.opts.Library == nil {
		return nil
	}
	return db.opts.Library(ctx, db, sql)
}
