// Package report writes one HTML page about the portfolio, a meter or a contract.
// The page has no script and asks for nothing: its charts are inline SVG.
package report

import (
	"cmp"
	"context"
	"io"
	"time"

	"flux/internal/read/audit"
	"flux/internal/store"
)

// listed is the most rows that a list of findings shows, so that the page stays small.
const listed = 12

// Scope is what a page is about: with no meter and no contract, the portfolio.
type Scope struct {
	PDL, Contract string
	From, To      time.Time // Paris midnights; zero for the default
	Language      string    // one of Languages; by default French for a contract, else English
}

// builder gathers a page.
type builder struct {
	page
	locale
	db    *store.DB
	known audit.Options
	asked Scope

	span            // the days that the page covers
	meter    string // a condition on pdl
	contract string // a condition on pdl and contrat
}

// Write writes the page.
func Write(ctx context.Context, db *store.DB, known audit.Options, scope Scope, w io.Writer) error {
	b := &builder{db: db, known: known, asked: scope, meter: "true", contract: "true"}
	language := "en"
	var parts []func(context.Context) error
	switch {
	case b.isCustomers():
		language = "fr"
		parts = append(parts, b.contractScope, b.daily, b.monthsAndPeaks, b.readings, b.sharedReadings, b.curve, b.events)
	case scope.PDL != "":
		parts = append(parts, b.meterScope, b.daily, b.monthsAndPeaks, b.readings, b.sharedReadings, b.curve, b.events, b.anomalies)
	default:
		parts = append(parts, b.portfolioScope, b.billing, b.deliveries, b.invoices, b.anomalies, b.supplied, b.consumption)
	}
	b.locale = newLocale(cmp.Or(scope.Language, language))
	for _, part := range parts {
		if err := part(ctx); err != nil {
			return err
		}
	}

	b.Language, b.Footer = b.tag.String(), b.say("Made from Enedis's data. Point at a bar for its figures.")
	if len(b.Sections) == 0 {
		b.Empty = b.say("No measure covers these days.")
	}
	return b.write(w)
}

// isCustomers tells whether the page is for the holder of a contract, who knows none of Enedis's codes and must see
// nothing of another holder.
func (b *builder) isCustomers() bool { return b.asked.Contract != "" }

// selectRows runs a query that may call the models' macros.
func selectRows[T any](ctx context.Context, b *builder, fields func(*T) []any, query string, args ...any) ([]T, error) {
	if err := b.db.DefineFor(ctx, query); err != nil {
		return nil, err
	}
	return store.Select(ctx, b.db, fields, query, args...)
}
