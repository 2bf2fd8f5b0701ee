package report

import (
	"strings"
	"testing"
	"time"
)

func TestAxisHasRoundGraduations(t *testing.T) {
	from := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for want, values := range map[string][]float64{
		"0 0.2 0.4 0.6 0.8 1": nil,
		"0 0.1 0.2 0.3":       {0.29},
		"0 500 1\u00a0000":    {-60, 999},
		"-5 -4 -3 -2 -1 0":    {-5},
		"0 2\u00a0000 4\u00a0000 6\u00a0000 8\u00a0000 10\u00a0000": {8100},
	} {
		var labels []string
		for _, tick := range newLocale("en").newChart("", "", span{from, from.AddDate(0, 1, 0)}, values).Across {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v: got %s, want %s", values, got, want)
		}
	}
}

func TestCurveBreaksAtAHole(t *testing.T) {
	hour := func(n int) time.Time { return time.Date(2026, 1, 1, n, 0, 0, 0, time.UTC) }
	c := newLocale("en").newChart("", "", span{hour(0), hour(4)}, []float64{2})
	c.staircase(series{}, []step{{span{hour(0), hour(1)}, 2}, {span{hour(1), hour(2)}, 1}, {span{hour(3), hour(4)}, 0}}, false)
	if got, want := c.Lines[0].Path, "M64 22V22H285V107H506M727 192V192H948"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheYearBeforeLeavesOutAMonthInWhichTheDataOnlyBegins(t *testing.T) {
	month := func(m time.Month) span {
		return span{time.Date(2025, m, 1, 0, 0, 0, 0, time.UTC), time.Date(2025, m+1, 1, 0, 0, 0, 0, time.UTC)}
	}
	steps := aYearLater([]meterMonth{{month(1), "a", "incomplet", 5}, {month(2), "a", "réel", 100}, {month(2), "b", "incomplet", 20}})
	if len(steps) != 1 || steps[0].from.Format("2006-01") != "2026-02" || steps[0].value != 120 {
		t.Errorf("got %v, want 120 kWh in February 2026", steps)
	}
}
