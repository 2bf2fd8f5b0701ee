package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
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

	eco2mixCatchUp = 62 // days that one run takes besides yesterday, of each kind
	eco2mixSettled = 14 // days, before which none has been consolidated
	eco2mixTries   = 5
	eco2mixOutage  = 3        // days in a row on which the service fails, before the rest is given up
	eco2mixReply   = 32 << 20 // bytes; a day is about one megabyte
	eco2mixTimeout = time.Minute
)

// eco2mix shows ODRÉ's API as a folder with one file per Paris day. Its days
// are fetched one after the other.
type eco2mix struct {
	base                string
	since, until, today time.Time
	have                map[string]int // by date
	exhausted           map[int]bool   // ODRÉ has nothing better for the next day of this maturity
	client              *http.Client
	pause               time.Duration // before the first retry
	failedDays          int
	stopped             error // once set, no further call is made
}

// How mature a day's figures are.
const (
	Partial = iota
	RealTime
	Consolidated
	Definitive
)

// NewEco2mix covers [since, until). With no until the range ends with yesterday, and with no since it is
// one day long. With neither, it also takes what the days at hand lack: have gives the maturity of each.
func NewEco2mix(base string, since, until time.Time, have map[string]int) Source {
	e := &eco2mix{base: base, client: &http.Client{Timeout: eco2mixTimeout}, pause: 500 * time.Millisecond, exhausted: map[int]bool{}}
	year, month, day := time.Now().In(catalog.Paris()).Date()
	e.today = time.Date(year, month, day, 0, 0, 0, 0, catalog.Paris())
	if since.IsZero() && until.IsZero() {
		e.have = have
	}
	if until.IsZero() {
		if until = e.today; !since.IsZero() && !since.Before(until) {
			until = since.In(catalog.Paris()).AddDate(0, 0, 1)
		}
	}
	if since.IsZero() {
		since = until.In(catalog.Paris()).AddDate(0, 0, -1)
	}
	e.since, e.until = since.In(catalog.Paris()), until
	return e
}

// List dates each day's file now, so that a replay outranks what came before.
func (e *eco2mix) List(context.Context) ([]File, error) {
	var dates []string
	for day := e.since; day.Before(e.until); day = day.AddDate(0, 0, 1) {
		dates = append(dates, day.Format(time.DateOnly))
	}
	known := slices.Sorted(maps.Keys(e.have))
	for back := 2; back <= eco2mixCatchUp && len(known) > 0; back++ {
		date := e.today.AddDate(0, 0, -back).Format(time.DateOnly)
		if _, isAtHand := e.have[date]; date > known[0] && !isAtHand {
			dates = append(dates, date)
		}
	}
	taken := map[int]int{}
	for _, date := range known {
		if maturity := e.have[date]; maturity < Definitive && taken[maturity] < eco2mixCatchUp && date < e.since.Format(time.DateOnly) {
			dates, taken[maturity] = append(dates, date), taken[maturity]+1
		}
	}
	files, now := make([]File, len(dates)), time.Now()
	for i, date := range dates {
		files[i] = File{Name: "eco2mix_" + date + ".json", Location: "eco2mix:" + date, Path: date, PublishedAt: now, Refetch: true}
	}
	return files, nil
}

// Fetch writes a day only if the reply is whole and holds figures for it.
func (e *eco2mix) Fetch(ctx context.Context, file File, w io.Writer) error {
	if e.stopped != nil {
		return e.stopped
	}
	err := e.fetch(ctx, file, w)
	if fault.ExitCode(err) == int(fault.Failed) && !errors.Is(err, ErrNothingNew) {
		e.stopped = err
	}
	return err
}

func (e *eco2mix) fetch(ctx context.Context, file File, w io.Writer) error {
	day, err := time.ParseInLocation(time.DateOnly, file.Path, catalog.Paris())
	if err != nil {
		return err
	}
	if had := e.have[file.Path]; had > Partial && day.Before(e.since) {
		return e.improve(ctx, day, had, w)
	}
	reply, err := e.day(ctx, realTime, day)
	// The real-time dataset keeps only recent months, and the other has the figures that replace its own.
	if lacking := errors.Is(err, errNoFigures); lacking || err == nil && day.AddDate(0, 0, eco2mixSettled).Before(e.today) {
		older, olderErr := e.day(ctx, consolidated, day)
		if olderErr == nil && older.hours >= reply.hours || lacking && !errors.Is(olderErr, errNoDataset) {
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

// improve asks for better figures than those at hand. Days mature in order, so the first that has not ends the asking.
func (e *eco2mix) improve(ctx context.Context, day time.Time, had int, w io.Writer) error {
	if e.exhausted[had] || !day.AddDate(0, 0, 1).Before(e.today) {
		return ErrNothingNew
	}
	reply, err := e.day(ctx, consolidated, day)
	if e.exhausted[had] = err != nil || had == Consolidated && !bytes.Contains(reply.body, []byte("finitive")); e.exhausted[had] {
		return cmp.Or(ctx.Err(), ErrNothingNew)
	}
	_, err = w.Write(reply.body)
	return err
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
	body  []byte
	hours int // that have a measure, in all its regions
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
	hours, err := checkDay(reply, start, end)
	return dayReply{reply, hours}, err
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
func checkDay(reply []byte, start, end time.Time) (hours int, err error) {
	var rows []map[string]json.RawMessage
	if err := json.Unmarshal(reply, &rows); err != nil {
		return 0, fmt.Errorf("the reply is broken: it is not a complete JSON array, and ends in %q", reply[max(0, len(reply)-100):])
	}
	measured := map[string]bool{}
	for i, row := range rows {
		var instant time.Time
		if err := json.Unmarshal(row["date_heure"], &instant); err != nil || isBlank(row["code_insee_region"]) {
			return 0, fmt.Errorf("the reply is broken: its row %d has no region or no valid date_heure", i+1)
		}
		if instant.Before(start) || !instant.Before(end) {
			return 0, fmt.Errorf("the reply is broken: it has a row of another day, %s", instant.Format(time.RFC3339))
		}
		for _, measure := range []string{"consommation", "thermique", "nucleaire", "eolien", "solaire", "hydraulique", "bioenergies"} {
			if !isBlank(row[measure]) {
				measured[fmt.Sprint(string(row["code_insee_region"]), instant.Unix()/3600)] = true
			}
		}
	}
	if len(measured) == 0 {
		return 0, errNoFigures
	}
	return len(measured), nil
}

func isBlank(value json.RawMessage) bool {
	return slices.Contains([]string{"", "null", `""`, `"ND"`, `"-"`}, string(value))
}
