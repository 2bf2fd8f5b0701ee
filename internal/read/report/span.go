package report

import (
	"fmt"
	"time"

	"flux/internal/output"
	"flux/internal/store"
)

// span is the time [from, to).
type span struct{ from, to time.Time }

func spanFields(s *span) []any { return []any{&s.from, &s.to} }

func (s span) isEmpty() bool { return !s.from.Before(s.to) }

func (s span) lastDay() time.Time { return startOfDay(s.to).AddDate(0, 0, -1) }

func (s span) overlaps(other span) bool { return s.from.Before(other.to) && other.from.Before(s.to) }

func (s span) yearBefore() span {
	return span{startOfDay(s.from).AddDate(-1, 0, 0), startOfDay(s.to).AddDate(-1, 0, 0)}
}

// dates returns its two days in SQL, as arguments of a function.
func (s span) dates() string { return sqlDate(s.from) + ", " + sqlDate(s.to) }

// has is the SQL condition that a date is one of its days.
func (s span) has(column string) string {
	return fmt.Sprintf("%s >= %s and %[1]s < %[3]s", column, sqlDate(s.from), sqlDate(s.to))
}

func sqlDate(t time.Time) string { return store.Date(startOfDay(t)) }

func startOfDay(t time.Time) time.Time {
	year, month, day := t.In(output.Paris()).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, output.Paris())
}

func startOfMonth(t time.Time) time.Time {
	t = startOfDay(t)
	return t.AddDate(0, 0, 1-t.Day())
}

// monthNumber counts calendar months, so that the same one a year before has twelve less.
func monthNumber(t time.Time) int {
	year, month, _ := t.In(output.Paris()).Date()
	return 12*year + int(month)
}
