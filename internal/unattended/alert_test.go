package unattended

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"flux/internal/fault"
	"flux/internal/secret"
	"flux/internal/settings"
)

// receiver answers with these statuses in turn, then 200, and keeps each path and body.
func receiver(t *testing.T, statuses ...int) (address string, posts *[]string) {
	t.Helper()
	posts = &[]string{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if *posts = append(*posts, r.URL.Path+" "+string(body)); len(*posts) <= len(statuses) {
			w.Header().Set("Retry-After", "0")
			w.Header().Set("Location", "/")
			w.WriteHeader(statuses[len(*posts)-1])
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, posts
}

func failedRun() *Run {
	var run Run
	run.Finish(errors.Join(fault.Rejected.Errorf("a.csv: line 2%s", fault.Private(": DUPONT")).Hint("mend it"), errors.New("<!channel> @everyone down")))
	return &run
}

func webhook(address string) settings.Alerts { return settings.Alerts{Webhook: secret.New(address)} }

func TestTheWebhookHearsOfFailuresAndTheHeartbeatOfAll(t *testing.T) {
	address, posts := receiver(t)
	both := settings.Alerts{Webhook: secret.New(address + "/hook"), Heartbeat: secret.New(address + "/ping/?rid=1")}
	var good Run
	good.Finish(nil)
	var log strings.Builder
	must(t, errors.Join(good.Tell(t.Context(), &log, both), failedRun().Tell(t.Context(), &log, both)))
	if got := *posts; len(got) != 3 || !strings.HasPrefix(got[0], "/ping/0 ") || !strings.HasPrefix(got[2], "/ping/1 ") ||
		!strings.Contains(got[1], `"failures":[{"exit_code":3,"message":"a.csv: line 2","hint":"mend it"},`) {
		t.Errorf("posted %q", got)
	}
	if strings.Contains(strings.Join(*posts, ""), "DUPONT") || !strings.Contains(log.String(), "line 2: DUPONT") {
		t.Errorf("a file's content belongs in the log alone: %s", &log)
	}
}

func TestEachChatServiceGetsTheFieldThatItShows(t *testing.T) {
	const text = "flux run ended with exit code 1: ‹!channel› @\u200beveryone down"
	for path, shown := range map[string]func(chatPost) string{
		"/services/T0/B0/x":                         func(p chatPost) string { return p.Text },
		"/api/webhooks/1/x":                         func(p chatPost) string { return p.Content },
		"/v1/spaces/A/messages":                     func(p chatPost) string { return p.Text + p.Trigger + p.Content },
		"/workflows/1/triggers/manual/paths/invoke": func(p chatPost) string { return p.Attachments[0].Content.Body[0].Text },
	} {
		address, posts := receiver(t)
		run := failedRun()
		run.Trigger = ByCommand
		must(t, run.Tell(t.Context(), io.Discard, webhook(address+path)))
		var post chatPost
		must(t, json.Unmarshal([]byte(strings.TrimPrefix((*posts)[0], path)), &post))
		if got := shown(post); got != text {
			t.Errorf("%s shows %q", path, got)
		}
	}
}

type chatPost struct {
	Text, Content, Trigger string
	Attachments            []struct {
		Content struct{ Body []struct{ Text string } }
	}
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		statuses      []int
		posts         int
		last, failure string
	}{
		"too many requests":    {[]int{429, 429}, 3, `"failures"`, ""},
		"for ever":             {[]int{429, 429, 429}, 3, `"failures"`, "429"},
		"fields it never knew": {[]int{400}, 2, `/secret {"text":`, ""},
		"a redirect":           {[]int{302}, 1, "", "302"},
	} {
		address, posts := receiver(t, c.statuses...)
		err := failedRun().Tell(t.Context(), io.Discard, webhook(address+"/secret"))
		if len(*posts) != c.posts || !strings.Contains((*posts)[len(*posts)-1], c.last) ||
			(err == nil) != (c.failure == "") || err != nil && (!strings.Contains(err.Error(), c.failure) || strings.Contains(err.Error(), "secret")) {
			t.Errorf("%s: %v after %q", name, err, *posts)
		}
	}
	if err := failedRun().Tell(t.Context(), io.Discard, webhook("http://127.0.0.1:1/secret\x7f")); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("a bad address gave %v", err)
	}
}

func TestAPingThatIsIgnoredIsAFailure(t *testing.T) {
	for answer, isCounted := range map[string]bool{"OK": true, "OK (not found)": false, "OK (rate limited)": false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) }))
		err := new(Run).Tell(t.Context(), io.Discard, settings.Alerts{Heartbeat: secret.New(server.URL)})
		if server.Close(); (err == nil) != isCounted {
			t.Errorf("%s: %v", answer, err)
		}
	}
}
