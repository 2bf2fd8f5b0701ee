package store

import (
	"context"
	"maps"
	"slices"
	"strings"

	"flux/internal/sqltext"
)

// The ledger's relations that SQL outside this package may read by name.
const (
	Documents  = "documents"
	Deliveries = "deliveries"
	Archives   = "archives"
	BadValues  = "bad_values"
	Closings   = "closings"
)

// closingsVersion serves all the tables of closings, which only change together.
const closingsVersion = "concat(count(*), '-', count(date_annulation), '-', epoch_us(max(greatest(date_cloture, date_annulation)))) from flux_private.closings"

// relationVersions holds, for each relation, an aggregate that changes when its rows do.
// documents has none: it is where a model looks up the documents of its other inputs.
var relationVersions = map[string]string{
	Documents:        "",
	Deliveries:       "concat(count(*), '-', max(change), '-', count(*) filter (unfinished)) from flux_private.deliveries",
	Archives:         "concat(sum(hash(name, location, status, published_at, sequence_key, sequence, name_known))) from flux_private.archives",
	BadValues:        "concat(sum(hash(model, _document_id, pdl, detail))) from flux_private.bad_values",
	Closings:         closingsVersion,
	"acceptances":    closingsVersion,
	"closed_periods": closingsVersion,
	"closed_classes": closingsVersion,
	"closed_entries": closingsVersion,
}

// Relations lists them.
func Relations() []string { return slices.Sorted(maps.Keys(relationVersions)) }

// Relation returns the full name of one, or "".
func Relation(name string) string {
	if _, known := relationVersions[name]; !known {
		return ""
	}
	return "flux_private." + name
}

// RelationVersion returns a text that changes when a relation's rows do.
func RelationVersion(ctx context.Context, q Querier, name string) (version string, err error) {
	if aggregate := relationVersions[name]; aggregate != "" {
		err = q.QueryRowContext(ctx, "select "+aggregate).Scan(&version)
	}
	return version, err
}

// NewestChanges returns the number of the last commit that brought each family something.
func NewestChanges(ctx context.Context, q Querier) (map[string]int64, error) {
	type newest struct {
		family string
		change int64
	}
	rows, err := Select(ctx, q, func(n *newest) []any { return []any{&n.family, &n.change} },
		"select family, max(change) from flux_private.deliveries group by family")
	changes := map[string]int64{}
	for _, row := range rows {
		changes[row.family] = row.change
	}
	return changes, err
}

// OverLedger lets a query name the ledger's tables without their schema, as well as
// some other queries, each given as a name and its SQL.
func OverLedger(query string, named ...[2]string) string {
	var ctes []string
	for _, name := range append(Relations(), "models", "elements", "acknowledgements") {
		ctes = append(ctes, name+" as not materialized (from flux_private."+name+")")
	}
	for _, one := range named {
		ctes = append(ctes, one[0]+" as ("+one[1]+"\n)")
	}
	ctes = slices.DeleteFunc(ctes, func(cte string) bool { // format 1 lacks some
		name, _, _ := strings.Cut(cte, " ")
		return len(named) == 0 && !strings.Contains(query, name)
	})
	if len(ctes) == 0 {
		return query
	}
	if first := sqltext.Tokens(query)[0]; first.Text == "with" {
		return "with " + strings.Join(ctes, ", ") + "," + query[first.Offset+len(first.Text):]
	}
	return "with " + strings.Join(ctes, ", ") + "\n" + query
}

// Origin tells this database from another that is built under its name.
func Origin(ctx context.Context, q Querier) (origin string, err error) {
	err = q.QueryRowContext(ctx, "select concat(epoch_us(min(landed_at)), ' ') from flux_private.deliveries").Scan(&origin)
	return origin, err
}

// Acknowledge records a finding as settled, with the items that a query gives.
func Acknowledge(ctx context.Context, q Querier, id, items string) error {
	return Exec(ctx, q, "insert into flux_private.acknowledgements select "+Literal(id)+", item, now() from ("+items+")")
}
