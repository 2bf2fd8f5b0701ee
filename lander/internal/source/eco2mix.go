package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"flux/internal/catalog"
	"flux/internal/fault"
)

const (
	realTime     = "eco2mix-regional-tr"
	consolidated = "eco2mix-regional-cons-def"

	eco2mixTries   = 5
	eco2mixOutage  = 3        // days in a row on which the service fails, before the rest is given up
	eco2mixReply   = 32 << 20 // bytes; a day is about one megabyte
	eco2mixTimeout = time.Minute
)

// eco2mix shows ODRÉ's API as a folder with one file per Paris day. Its days
// are fetched one after the other.
type eco2mix struct {
	base         string
	since, until time.Time
	client       *http.Client
	pause        time.Duration // before the first retry
	failedDays   int
	stopped      error // once set, no further call is made
}

// NewEco2mix covers [since, until). With no until the range ends with
// yesterday, and with no since it is one day long.
func NewEco2mix(base string, since, until time.Time) Source {
	if until.IsZero() {
		year, month, day := time.Now().In(catalog.Paris()).Date()
		until = time.Date(year, month, day, 0, 0, 0, 0, catalog.Paris())
		if !since.IsZero() && !since.Before(until) {
			until = since.In(catalog.Paris()).AddDate(0, 0, 1)
		}
	}
	if since.IsZero() {
		since = until.In(catalog.Paris()).AddDate(0, 0, -1)
	}
	return &eco2mix{base: base, since: since.In(catalog.Paris()), until: until, client: &http.Client{Timeout: eco2mixTimeout}, pause: 500 * time.Millisecond}
}

// List dates each day's file now, so that a replay outranks what came before.
func (e *eco2mix) List(context.Context) ([]File, error) {
	var files []File
	now := time.Now()
	for day := e.since; day.Before(e.until); day = day.AddDate(0, 0, 1) {
		date := day.Format(time.DateOnly)
		files = append(files, File{Name: "eco2mix_" + date + ".json", Location: "eco2mix:" + date, Path: date, PublishedAt: now, Refetch: true})
	}
	return files, nil
}

// Fetch writes a day only if the reply is whole and holds figures for it.
func (e *eco2mix) Fetch(ctx context.Context, file File, w io.Writer) error {
	if e.stopped != nil {
		return e.stopped
	}
	err := e.fetch(ctx, file, w)
	if fault.ExitCode(err) == int(fault.Failed) {
		e.stopped = err
	}
	return err
}

func (e *eco2mix) fetch(ctx context.Context, file File, w io.Writer) error {
	day, err := time.ParseInLocation(time.DateOnly, file.Path, catalog.Paris())
	if err != nil {
		return err
	}
	reply, err := e.day(ctx, realTime, day)
	if errors.Is(err, errNoFigures) || err == nil && reply.lacksStart { // the real-time dataset keeps only recent months
		older, olderErr := e.day(ctx, consolidated, day)
		if !errors.Is(olderErr, errNoDataset) && !errors.Is(olderErr, errNoFigures) {
			reply, err = older, olderErr
		}
	}
	if e.failedDays++; !errors.Is(err, errUnavailable) {
		e.failedDays = 0
	}
	var quota quotaError
	var unreachable *net.OpError
	switch {
	case err == nil:
		_, err = w.Write(reply.body)
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &quota):
		return fault.Failed.Errorf("stopped at %s: %w", file.Path, err).Hint("earlier days are kept; after the reset, go on with --since %s", file.Path)
	case errors.As(err, &unreachable) && unreachable.Op == "dial":
		return fault.Failed.Errorf("stopped at %s: cannot reach ODRÉ: %w", file.Path, unreachable).Hint("check the network, HTTPS_PROXY and ECO2MIX__URL")
	case e.failedDays >= eco2mixOutage:
		return fault.Failed.Errorf("stopped at %s, after %d days in a row: %w", file.Path, eco2mixOutage, err).
			Hint("earlier days are kept; later, go on with --since %s", day.AddDate(0, 0, 1-eco2mixOutage).Format(time.DateOnly))
	}
	return fault.Rejected.Errorf("%w; the day is left as it was", err).Hint("replay it with `flux run eco2mix --day %s`", file.Path)
}

func (e *eco2mix) Close() error {
	e.client.CloseIdleConnections()
	return nil
}

var (
	errNoFigures   = errors.New("the reply is empty: ODRÉ has no figures for this day")
	errNoDataset   = errors.New("ODRÉ answered 404 Not Found")
	errUnavailable = errors.New("ODRÉ is unavailable")
)

// quotaError is a 429, with the time of the reset as the service wrote it.
type quotaError struct{ reset string }

func (q quotaError) Error() string {
	if q.reset == "" {
		return "ODRÉ's quota of calls is used up (429), and it gave no reset time"
	}
	return "ODRÉ's quota of calls is used up (429) until its reset at " + q.reset
}

// dayReply is a sound reply for one day.
type dayReply struct {
	body       []byte
	lacksStart bool // it has the day's last hour and not its first, as at the edge of a rolling window
}

// day asks one dataset for a day. The filter is on date_heure, since `date` is
// text, and there is no `select`, since columns come and go.
func (e *eco2mix) day(ctx context.Context, dataset string, start time.Time) (dayReply, error) {
	end := start.AddDate(0, 0, 1)
	query := url.Values{
		"where":    {fmt.Sprintf("date_heure >= date'%s' and date_heure < date'%s'", start.UTC().Format(time.RFC3339), end.UTC().Format(time.RFC3339))},
		"order_by": {"date_heure,code_insee_region"},
	}
	address := e.base + "/api/explore/v2.1/catalog/datasets/" + dataset + "/exports/json?" + query.Encode()
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = e.pause
	reply, err := backoff.Retry(ctx, func() ([]byte, error) { return e.get(ctx, address) }, backoff.WithBackOff(pauses), backoff.WithMaxTries(eco2mixTries))
	if err != nil {
		return dayReply{}, err
	}
	lacksStart, err := checkDay(reply, start, end)
	return dayReply{reply, lacksStart}, err
}

// get makes one call. Only what may pass is left open to a retry.
func (e *eco2mix) get(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	response, err := e.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errUnavailable, errors.Unwrap(err))
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, eco2mixReply))

	var refusal struct {
		Message   string `json:"message"`
		ResetTime string `json:"reset_time"`
	}
	if response.StatusCode != http.StatusOK {
		_ = json.Unmarshal(body, &refusal) // a proxy's refusal is not JSON
	}
	switch status := response.StatusCode; {
	case status == http.StatusTooManyRequests:
		return nil, backoff.Permanent(quotaError{cmp.Or(refusal.ResetTime, response.Header.Get("X-RateLimit-Reset"), response.Header.Get("Retry-After"))})
	case status >= http.StatusInternalServerError:
		return nil, fmt.Errorf("%w: it answered %s, %d times", errUnavailable, response.Status, eco2mixTries)
	case status == http.StatusNotFound:
		return nil, backoff.Permanent(errNoDataset)
	case status != http.StatusOK:
		return nil, backoff.Permanent(errors.New(strings.TrimSpace(fmt.Sprintf("ODRÉ answered %s %.200s", response.Status, refusal.Message))))
	case err != nil:
		return nil, fmt.Errorf("the reply was cut short: %w", err)
	}
	return body, nil
}

// checkDay refuses a reply that would replace a day with less than the truth,
// or that would touch another day.
func checkDay(reply []byte, start, end time.Time) (lacksStart bool, err error) {
	var rows []map[string]json.RawMessage
	if err := json.Unmarshal(reply, &rows); err != nil {
		return false, fmt.Errorf("the reply is broken: it is not a complete JSON array, and ends in %q", reply[max(0, len(reply)-100):])
	}
	var measured, firstHour, lastHour bool
	for i, row := range rows {
		var instant time.Time
		if err := json.Unmarshal(row["date_heure"], &instant); err != nil || isBlank(row["code_insee_region"]) {
			return false, fmt.Errorf("the reply is broken: its row %d has no region or no valid date_heure", i+1)
		}
		if instant.Before(start) || !instant.Before(end) {
			return false, fmt.Errorf("the reply is broken: it has a row of another day, %s", instant.Format(time.RFC3339))
		}
		firstHour, lastHour = firstHour || instant.Sub(start) < time.Hour, lastHour || end.Sub(instant) <= time.Hour
		for _, measure := range []string{"consommation", "thermique", "nucleaire", "eolien", "solaire", "hydraulique", "bioenergies"} {
			measured = measured || !isBlank(row[measure])
		}
	}
	if !measured {
		return false, errNoFigures
	}
	return lastHour && !firstHour, nil
}

func isBlank(value json.RawMessage) bool {
	return slices.Contains([]string{"", "null", `""`, `"ND"`, `"-"`}, string(value))
}
