package store

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"flux/internal/fault"
)

// The schemas that models write to.
const (
	Staging = "flux_staging"
	Enedis  = "flux_enedis"
	User    = "flux_user"
)

// Built is what the database remembers of a model's table or view.
type Built struct {
	Schema, Name string
	Object       string // table or view
	Fingerprint  string // of its SQL and all that this depends on; empty if no model made it
	Comments     string // a digest of its comments
	Columns      []string
	Rows         int64
	Version      int64  // changes when its rows do
	Seen         string // the versions of its inputs that it reflects
	Through      int64  // the greatest deliveries.change that it reflects
	IsDataset    bool   // its model comes from flux.yaml, not from a file

	// Only written, for `flux tables` and `flux status`.
	Kind                  string
	Key, Inputs, Families []string
}

// NewVersion is drawn at random. A counter would give the same one to other rows once a backup is restored.
func NewVersion() int64 { return rand.Int64() }

// Table returns its full name.
func (b Built) Table() string { return b.Schema + "." + Ident(b.Name) }

// AllBuilt returns every table and view of the models' schemas.
func AllBuilt(ctx context.Context, q Querier) ([]Built, error) {
	return Select(ctx, q, func(b *Built) []any {
		return []any{&b.Schema, &b.Name, &b.Object, &b.Fingerprint, &b.Comments, (*Texts)(&b.Columns), &b.Rows, &b.Version, &b.Seen, &b.Through, &b.IsDataset}
	}, `select schema_name, name, object, coalesce(fingerprint, ''), coalesce(comments, ''), columns,
			coalesce(rows, 0), coalesce(version, 0), coalesce(seen, ''), coalesce(built_through, 0), coalesce(is_dataset, false)
		from (
			select database_name, schema_name, table_name as name, 'table' as object from duckdb_tables()
			union all select database_name, schema_name, view_name, 'view' from duckdb_views()
		)
		left join flux_private.models using (schema_name, name)
		where database_name = current_database() and schema_name in `+List(Staging, Enedis, User))
}

// Record returns the statements that remember a table or view that has just been defined.
func (b Built) Record() string {
	return fmt.Sprintf(`delete from flux_private.models where name = %[1]s;
		insert into flux_private.models by name select %[1]s as name, %s as schema_name, %s as kind, %s as key, %s as inputs,
			%s as families, %s as fingerprint, %s as comments, %s as columns, %d as rows, %d as version, %s as seen, %d as built_through,
			%t as is_dataset`,
		Literal(b.Name), Literal(b.Schema), Literal(b.Kind), List(b.Key...), List(b.Inputs...),
		List(b.Families...), Literal(b.Fingerprint), Literal(b.Comments), List(b.Columns...), b.Rows, b.Version, Literal(b.Seen), b.Through, b.IsDataset)
}

// RecordProgress returns the statement that remembers how far some tables have got.
func RecordProgress(built ...Built) string {
	rows := make([]string, len(built))
	for i, b := range built {
		rows[i] = fmt.Sprintf("(%s, %d, %d, %s, %d)", Literal(b.Name), b.Rows, b.Version, Literal(b.Seen), b.Through)
	}
	return `update flux_private.models set rows = now.rows, version = now.version, seen = now.seen, built_through = now.through
		from (values ` + strings.Join(rows, ", ") + `) as now(model, rows, version, seen, through) where name = model`
}

// Drop returns the statements that remove a table or view, and all that is remembered of it.
func (b Built) Drop() string {
	return fmt.Sprintf("drop %s %s; delete from flux_private.models where name = %s; %s", b.Object, b.Table(), Literal(b.Name), ForgetFailures(b.Name))
}

// goneMark is the fingerprint of a table whose model is gone.
const goneMark = "gone"

// goneNotice is the comment of such a table, which `flux tables` and any DuckDB client show.
const goneNotice = "Out of date: its model is gone, and `flux linearize --prune` drops it."

// IsGone reports whether a run has found that no model makes it any more.
func (b Built) IsGone() bool { return b.Fingerprint == goneMark }

// MarkGone returns the statements that say so.
func (b Built) MarkGone() string {
	return fmt.Sprintf("update flux_private.models set fingerprint = %s where name = %s; comment on %s %s is %s; %s",
		Literal(goneMark), Literal(b.Name), b.Object, b.Table(), Literal(goneNotice), ForgetFailures(b.Name))
}

// GoneTables returns the names of those that are marked.
func GoneTables(ctx context.Context, q Querier) ([]string, error) {
	return Column[string](ctx, q, "select name from flux_private.models where fingerprint = "+Literal(goneMark))
}

// BuiltBy returns the digest of the built-in models that made the tables: empty
// if none has been made, and "?" if their maker is not known.
func (db *DB) BuiltBy() string { return db.builtBy }

// RecordBuiltBy notes that every table is now that of these models, and forgets
// the bad values that models of another release had met.
func (db *DB) RecordBuiltBy(ctx context.Context, digest string) error {
	err := Exec(ctx, db, "update flux_private.format set built_by = "+Literal(digest),
		"delete from flux_private.bad_values where model not in (select name from flux_private.models)")
	if err == nil {
		db.builtBy = digest
	}
	return err
}

// NeedTables refuses a database whose tables are not those of these models.
func (db *DB) NeedTables(digest string) error {
	switch db.builtBy {
	case digest:
		return nil
	case "":
		return fault.Failed.Errorf("%s: the tables have not been built", db.Path).Hint("run `flux linearize`")
	}
	return fault.Failed.Errorf("%s: its tables are those of another release of flux", db.Path).
		Hint("run `flux linearize` to upgrade them; until then, `flux query` reads them as they are")
}
