package unattended

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"flux/internal/fault"
	"flux/internal/secret"
	"flux/internal/settings"
)

const (
	postTimeout = 10 * time.Second
	longestWait = 60 // seconds, whatever a 429 asks for
)

// Tell is where every finished run goes: to log as a line of JSON, to the
// webhook if it failed, and to the heartbeat.
func (r *Run) Tell(ctx context.Context, log io.Writer, to settings.Alerts) error {
	_, _ = io.WriteString(log, fault.Local(string(asJSON(r)))) // a closed log must not silence the alerts
	ctx = context.WithoutCancel(ctx)
	var webhookErr, heartbeatErr error
	if r.ExitCode != 0 && to.Webhook.IsSet() {
		body, plain := r.message(to.Webhook)
		if webhookErr = post(ctx, to.Webhook.Reveal(), body); errors.Is(webhookErr, errBadRequest) && !bytes.Equal(body, plain) {
			webhookErr = post(ctx, to.Webhook.Reveal(), plain)
		}
		if webhookErr != nil {
			webhookErr = fmt.Errorf("the webhook was not told of this failure: %w", webhookErr)
		}
	}
	if address, err := url.Parse(to.Heartbeat.Reveal()); to.Heartbeat.IsSet() && err == nil {
		if err := post(ctx, address.JoinPath(strconv.Itoa(r.ExitCode)).String(), asJSON(r.public())); err != nil {
			heartbeatErr = fmt.Errorf("the heartbeat was not told of this run: %w", err)
		}
	}
	return errors.Join(webhookErr, heartbeatErr)
}

// public returns the run without any file's content.
func (r *Run) public() Run {
	public := *r
	public.Text, public.Failures = fault.Public(r.Text), []Failure{}
	for _, f := range r.Failures {
		public.Failures = append(public.Failures, Failure{f.ExitCode, fault.Public(f.Message), fault.Public(f.Hint)})
	}
	return public
}

var (
	googleChat = regexp.MustCompile(`^https://chat\.googleapis\.com/|/v1/spaces/[^/]+/messages`)
	teams      = regexp.MustCompile(`^https://[^/]+\.(logic\.azure|powerplatform|webhook\.office)\.com[:/]|/workflows/[^/]+/triggers/|/webhookb2/`)
	// A file's name must not call a whole room, or become a link.
	inert = strings.NewReplacer("<", "‹", ">", "›", "](", "] (", "@everyone", "@\u200beveryone", "@here", "@\u200bhere",
		"@channel", "@\u200bchannel", "@all", "@\u200ball")
)

// message returns what to post, and its text alone, for a receiver that refuses fields that it does not know.
// Slack and Mattermost show `text`, and Discord `content`.
func (r *Run) message(webhook secret.Secret) (body, plain []byte) {
	public := r.public()
	public.Text = inert.Replace(public.Text)
	short := fmt.Sprintf("%.1900s", public.Text) // Discord takes 2,000 characters
	plain = asJSON(map[string]string{"text": short})
	switch address := webhook.Reveal(); {
	case googleChat.MatchString(address):
		return plain, plain
	case teams.MatchString(address):
		return fmt.Appendf(nil, `{"type": "message", "text": %s, "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive",
			"content": {"type": "AdaptiveCard", "version": "1.2", "body": [{"type": "TextBlock", "wrap": true, "text": %[1]s}]}}]}`, asJSON(short)), plain
	}
	return asJSON(struct {
		Run
		Content string `json:"content"`
	}{public, short}), plain
}

func asJSON[T any](value T) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // texts, numbers and times
	return text.Bytes()
}

var errBadRequest = errors.New("it answered 400 Bad Request")

// Healthchecks answers 200 to a ping that it ignores, with "OK (not found)" or "OK (rate limited)".
var ignoredPing = regexp.MustCompile(`^OK \([a-z ]+\)\s*$`)

// post tries three times.
func post(ctx context.Context, address string, body []byte) error {
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, postOnce(ctx, address, body) }, backoff.WithMaxTries(3))
	if withURL := (*url.Error)(nil); errors.As(err, &withURL) {
		err = withURL.Err // the path is a secret
	}
	return err
}

func postOnce(ctx context.Context, address string, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return backoff.Permanent(err)
	}
	request.Header.Set("Content-Type", "application/json")
	// Following a redirect would turn the POST into a GET, and report success.
	client := http.Client{Timeout: postTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	answer, _ := io.ReadAll(io.LimitReader(response.Body, 64)) // the status says most
	_ = response.Body.Close()
	refused := fmt.Errorf("it answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch code := response.StatusCode; {
	case code == http.StatusTooManyRequests:
		if seconds, err := strconv.ParseFloat(response.Header.Get("Retry-After"), 64); err == nil {
			return fmt.Errorf("%w: %w", refused, backoff.RetryAfter(min(int(seconds+0.999), longestWait)))
		}
		return refused
	case code >= http.StatusInternalServerError:
		return refused
	case code == http.StatusBadRequest:
		return backoff.Permanent(errBadRequest)
	case code >= http.StatusMultipleChoices:
		return backoff.Permanent(refused)
	case ignoredPing.Match(answer):
		return backoff.Permanent(fmt.Errorf("it answered %q, and counted nothing: check the address, and that its check exists", bytes.TrimSpace(answer)))
	}
	return nil
}
