package source

import (
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
)

type odreReply struct {
	status int
	body   string
}

// fetchDays fetches from 20 February 2025 on, from a server that gives these
// replies in turn and then repeats the last. It returns the last day's outcome.
func fetchDays(t *testing.T, days int, replies ...odreReply) (written string, calls int, err error) {
	t.Helper()
	var count atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		reply := replies[min(int(count.Add(1)), len(replies))-1]
		w.WriteHeader(reply.status)
		_, _ = io.WriteString(w, reply.body)
	}))
	defer server.Close()
	since := time.Date(2025, 2, 20, 0, 0, 0, 0, catalog.Paris())
	odre := NewEco2mix(server.URL, since, since.AddDate(0, 0, days), nil).(*eco2mix)
	odre.pause = time.Millisecond
	files, err := odre.List(t.Context())
	var out strings.Builder
	for _, file := range files {
		err = odre.Fetch(t.Context(), file, &out)
	}
	return out.String(), int(count.Load()), err
}

func TestEco2mixReplies(t *testing.T) {
	const good = `[{"code_insee_region": "11", "date_heure": "2025-02-19T23:00:00+00:00", "consommation": "7"}]`
	for name, c := range map[string]struct {
		replies     []odreReply
		days, calls int
		class       fault.Class
		message     string
	}{
		"a passing 5xx":     {[]odreReply{{503, ""}, {500, ""}, {200, good}}, 1, 4, 0, ""},
		"an old day":        {[]odreReply{{200, "[]"}, {200, good}}, 1, 2, 0, ""},
		"the window's edge": {[]odreReply{{200, strings.Replace(good, "19T23", "20T22", 1)}, {200, good}}, 1, 2, 0, ""},
		"a lasting 5xx":     {[]odreReply{{502, ""}}, 1, 5, fault.Rejected, "502.*--day 2025-02-20"},
		"an outage":         {[]odreReply{{502, ""}}, 30, 15, fault.Failed, "3 days in a row.*--since 2025-02-20"},
		"the quota":         {[]odreReply{{200, good}, {200, good}, {429, `{"errorcode": 10005, "reset_time": "2025-03-01T00:00:00Z"}`}}, 30, 3, fault.Failed, "2025-03-01T00:00:00Z.*--since 2025-02-21"},
		"a refusal":         {[]odreReply{{400, `{"message": "IncompatibleTypes"}`}}, 1, 1, fault.Rejected, "400.*IncompatibleTypes"},
		"a broken stream":   {[]odreReply{{200, good[:50] + "Streaming interrupted"}}, 1, 1, fault.Rejected, "not a complete JSON array.*Streaming interrupted"},
		"no row":            {[]odreReply{{200, "[]"}}, 1, 2, fault.Rejected, "empty"},
		"no measure":        {[]odreReply{{200, strings.Replace(good, `"7"`, "null", 1)}}, 1, 2, fault.Rejected, "empty"},
		"another day":       {[]odreReply{{200, strings.Replace(good, "T23", "T22", 1)}}, 1, 1, fault.Rejected, "another day"},
	} {
		written, calls, err := fetchDays(t, c.days, c.replies...)
		if calls != c.calls || fault.ExitCode(err) != int(c.class) {
			t.Errorf("%s: %d calls and exit code %d (%v), want %d and %d", name, calls, fault.ExitCode(err), err, c.calls, c.class)
		}
		if err != nil && !regexp.MustCompile(c.message).MatchString(err.Error()+fault.HintOf(err)) {
			t.Errorf("%s: %v (%s), want %q", name, err, fault.HintOf(err), c.message)
		}
		if anyGood := c.class == 0 || c.replies[0].body == good; (written == good) != anyGood || !anyGood && written != "" {
			t.Errorf("%s: wrote %q", name, written)
		}
	}
}

func TestEco2mixListsYesterdayByDefault(t *testing.T) {
	yesterday := func() string { return time.Now().In(catalog.Paris()).AddDate(0, 0, -1).Format(time.DateOnly) }
	before := yesterday()
	files, err := NewEco2mix("", time.Time{}, time.Time{}, nil).List(t.Context())
	if err != nil || len(files) != 1 || files[0].Path != before && files[0].Path != yesterday() {
		t.Errorf("listed %v, %v; want %s", files, err, before)
	}
}

func TestEco2mixListsMissedDaysAndThoseThatCanImprove(t *testing.T) {
	today := time.Now().In(catalog.Paris())
	back := func(days int) string { return today.AddDate(0, 0, -days).Format(time.DateOnly) }
	files, err := NewEco2mix("", time.Time{}, time.Time{}, map[string]int{back(5): Definitive, back(4): RealTime, back(6): Partial}).List(t.Context())
	var got []string
	for _, file := range files {
		got = append(got, file.Path)
	}
	if want := []string{back(1), back(2), back(3), back(6), back(4)}; err != nil || !slices.Equal(got, want) {
		t.Errorf("listed %v, %v; want %v", got, err, want)
	}
}
