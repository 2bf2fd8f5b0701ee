package store

import (
	"context"
	"fmt"
)

// FailedCheck is a check that a model's rows fail, or the reason why it cannot run.
type FailedCheck struct {
	Model, Text string
	Blocking    bool
}

// FailedChecks returns what the last build of each model found.
func FailedChecks(ctx context.Context, q Querier) ([]FailedCheck, error) {
	return Select(ctx, q, func(c *FailedCheck) []any { return []any{&c.Model, &c.Text, &c.Blocking} },
		"select model, text, blocking from flux_private.failed_checks order by all")
}

// RecordFailedChecks replaces those of a model.
func RecordFailedChecks(ctx context.Context, q Querier, model string, checks []FailedCheck) error {
	statements := []string{"delete from flux_private.failed_checks where model = " + Literal(model)}
	for _, c := range checks {
		statements = append(statements, fmt.Sprintf("insert into flux_private.failed_checks values (%s, %s, %t)", Literal(model), Literal(c.Text), c.Blocking))
	}
	return Exec(ctx, q, statements...)
}

// RecordFailedRows replaces those of a model by the rows of some queries, one for each rule.
func RecordFailedRows(ctx context.Context, q Querier, model string, byRule map[string]string) error {
	statements := []string{"delete from flux_private.failed_rows where model = " + Literal(model)}
	for rule, rows := range byRule {
		statements = append(statements, fmt.Sprintf("insert into flux_private.failed_rows select %s, %s, to_json(_failing) from (%s) as _failing",
			Literal(model), Literal(rule), rows))
	}
	return Exec(ctx, q, statements...)
}

// FailedRowsOf returns the query that lists them.
func FailedRowsOf(model string) string { return "from failed_rows where model = " + Literal(model) }

// ForgetFailures returns the statements that remove all that is remembered of a model's.
func ForgetFailures(model string) string {
	return fmt.Sprintf("delete from flux_private.failed_checks where model = %[1]s; delete from flux_private.failed_rows where model = %[1]s", Literal(model))
}
