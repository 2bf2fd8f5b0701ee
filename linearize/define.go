package linearize

import (
	"context"
	"slices"
	"strings"

	"flux/internal/sqltext"
	"flux/internal/store"
)

// Define lets a statement call the macros, and read the steps, that it names. A step is not
// stored, so it is computed from the stored tables when it is read.
func (opts Options) Define(ctx context.Context, db *store.DB, sql string) error {
	tokens := sqltext.Tokens(sql)
	macros := Macros().CalledBy(tokens)
	named := map[string]bool{}
	for _, macro := range macros {
		tokens = append(tokens, macro.Tokens...)
	}
	for _, token := range tokens {
		named[strings.ToLower(strings.Trim(token.Text, `"`))] = true
	}
	models, _ := Models(opts.User) // a broken one has no rows to show
	if slices.ContainsFunc(models, func(m Model) bool { return m.Kind == kindStep && named[m.Name] }) {
		if err := defineSteps(ctx, db, opts, named); err != nil {
			return err
		}
	}
	return db.Define(ctx, macros)
}

func defineSteps(ctx context.Context, db *store.DB, opts Options, named map[string]bool) error {
	p, err := newPlan(ctx, db, opts)
	if err != nil {
		return err
	}
	for _, n := range p.nodes {
		if n.Kind != kindStep || !named[n.Name] {
			continue
		}
		if n.broken != nil {
			return n.broken
		}
		if err := db.Define(ctx, n.macros); err != nil {
			return err
		}
		if err := db.DefineView(ctx, n.Name, n.bound(nil), n.Doc); err != nil {
			return n.explain(err)
		}
	}
	return nil
}

// WithMacros returns a model's file followed by the macros that it calls, as
// comments, so that the whole can still be saved as a model.
func (m Model) WithMacros() string {
	macros := Macros().CalledBy(sqltext.Tokens(m.SQL + "\n" + m.conditions()))
	if len(macros) == 0 {
		return m.SQL
	}
	var text strings.Builder
	text.WriteString(m.SQL + "\n-- The macros that it calls:\n")
	for _, macro := range slices.Backward(macros) {
		text.WriteString("--\n")
		for line := range strings.Lines(macro.Source + "\n") {
			text.WriteString(strings.TrimRight("-- | "+line, " \n") + "\n")
		}
	}
	return text.String()
}
