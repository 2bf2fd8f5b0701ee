package sqltext

import "testing"

func TestOnlyTheWindowsOfAStatementThatBuildsAStructAreGuarded(t *testing.T) {
	for _, c := range [][2]string{
		{"select max({'a': i, 'k': 7}) over w", "select max([{'a': i, 'k': 7}][1]) over w"},
		{"select arg_max((i, 7), day) filter (where i > 0) OVER ()", "select arg_max([(i, 7)][1], [day][1]) filter (where i > 0) OVER ()"},
		{"select (i, 7) as s, lag(s, 1 ignore nulls) over w, count(*) over w", "select (i, 7) as s, lag([s][1], 1 ignore nulls) over w, count(*) over w"},
		{"select list(distinct a order by row(b, 7) desc, c nulls last) over w", "select list(distinct [a][1] order by [row(b, 7)][1] desc, [c][1] nulls last) over w"},
		{"select max({'a': i, 'k': 7}) from t", ""},
		{"select sum(a) over (order by b, c rows between 1 preceding and current row) from t where a in (1, 2)", ""},
		{"select max({'a': i", ""},
	} {
		want := c[1]
		if want == "" {
			want = c[0]
		}
		if got := GuardWindows(c[0]); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
