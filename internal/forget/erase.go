package forget

import (
	"context"
	"database/sql"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"flux/internal/catalog"
	"flux/internal/store"
)

// eraser removes a meter, or old measures, from the landed documents.
type eraser struct {
	Request
	db      *store.DB
	mention *regexp.Regexp // of the PDL, between two characters that are not digits
	headed  []string       // the datasets' documents that name it outside their records

	ended    []string  // the meter's contracts that were over by the day
	movedIn  time.Time // the start of the next, or the day if that is earlier
	endStamp map[[2]string]bool

	read   map[string]date // of the family at hand; zero for a text that is no date
	unread map[string]bool
}

// date is a text as the models read it.
type date struct {
	at    time.Time
	opens time.Time // for a reading, the midnight that it stands for; else at
}

func (r Request) digits() string { return strings.TrimLeft(r.PDL, "0") }

// newEraser asks the tables what the documents alone do not say.
func newEraser(ctx context.Context, db *store.DB, r Request, hasTables bool) (*eraser, error) {
	e := &eraser{Request: r, db: db, movedIn: r.Before, endStamp: map[[2]string]bool{}, unread: map[string]bool{}}
	e.mention = regexp.MustCompile(store.MentionOf(r.PDL))
	if r.Before.IsZero() || !hasTables {
		return e, nil
	}
	curves, err := store.Select(ctx, db, func(c *[2]string) []any { return []any{&c[0], &c[1]} }, `
		select distinct _document_id, pdl from int_curves_sent where ends_step and pdl is not null and jour = ?::date - 1`, r.Before.Format(time.DateOnly))
	for _, curve := range curves {
		e.endStamp[curve] = true
	}
	if err != nil || r.PDL == "" {
		return e, err
	}
	var start sql.NullTime
	err = db.QueryRowContext(ctx, `
		with lasting as (
			select ref_situation_contractuelle as ref, min(debut) as debut from contrats where pdl = $1
			group by ref having bool_or(fin is null or fin::date > $2::date)
		)
		select (select min(debut)::date::timestamptz from lasting), (
			select list(ref) from (
				select ref_situation_contractuelle as ref from stg_c15 where pdl = $1 group by ref having min(date_evenement)::date <= $2::date
			) anti join lasting using (ref)
			where ref is not null
		)`, r.PDL, r.Before.Format(time.DateOnly)).Scan(&start, (*store.Texts)(&e.ended))
	if start.Valid && start.Time.Before(r.Before) {
		e.movedIn = start.Time
	}
	return e, err
}

// date reads one. A text that it has not met is noted for readDates.
func (e *eraser) date(text string) date {
	d, known := e.read[text]
	if !known {
		e.unread[text] = true
	}
	return d
}

func (e *eraser) readDates(ctx context.Context, s shape) error {
	type row struct {
		text      string
		at, opens sql.NullTime
	}
	opens := "instant"
	if s.opens != "" {
		opens = "midnight(" + s.opens + ")"
	}
	query := "select text, as_instant(trim(text)) as instant, " + opens + " from unnest(?::varchar[]) as dates(text)"
	if err := e.db.DefineFor(ctx, query); err != nil {
		return err
	}
	rows, err := store.Select(ctx, e.db, func(r *row) []any { return []any{&r.text, &r.at, &r.opens} }, query, slices.Collect(maps.Keys(e.unread)))
	for _, r := range rows {
		e.read[r.text] = date{r.at.Time, r.opens.Time}
	}
	clear(e.unread)
	return err
}

// family goes through the documents of one flux or dataset, and rewrites them if asked to.
func (e *eraser) family(ctx context.Context, family string, dataset *catalog.Dataset, write bool) (Removal, error) {
	removal := Removal{What: strings.ToUpper(family)}
	s, isFlux := shapes[family]
	if slices.Contains(staying, family) || !e.Before.IsZero() && (!isFlux || e.PDL == "" && !s.hasMeasures()) {
		return removal, nil
	}
	e.read = map[string]date{}
	mayHold := func(content string) bool {
		if !isFlux { // people type a PDL with spaces
			content = strings.Join(strings.Fields(content), "")
		}
		return strings.Contains(content, e.digits())
	}
	touched, err := store.EditSlices(ctx, e.db, family, mayHold, write, func(slice store.StoredSlice) (string, bool, error) {
		text, inside, removed := e.slice(slice, s, isFlux, dataset)
		if len(e.unread) > 0 {
			if err := e.readDates(ctx, s); err != nil {
				return "", false, err
			}
			text, inside, removed = e.slice(slice, s, isFlux, dataset)
		}
		if removal.Values += removed; inside.isEmptied() && removed > 0 && isFlux {
			return "", false, nil
		}
		if !isFlux && !slices.Contains(e.headed, slice.DocumentID) && e.mention.MatchString(text) {
			e.headed = append(e.headed, slice.DocumentID)
		}
		if e.Before.IsZero() { // another meter's entry may refer to it
			text = e.mention.ReplaceAllString(text, "${1}0${2}")
		}
		return text, !inside.isEmptied(), nil
	})
	removal.Documents = touched
	return removal, err
}

func (e *eraser) slice(slice store.StoredSlice, s shape, isFlux bool, dataset *catalog.Dataset) (text string, inside tally, removed int64) {
	p := &pruner{eraser: e, shape: s, endsStep: func(meter string) bool { return e.endStamp[[2]string{slice.DocumentID, meter}] }}
	isSnapshot := !s.hasMeasures() && len(s.events) == 0
	p.wholly = e.Before.IsZero() || isSnapshot && slice.PublishedAt.Valid && slice.PublishedAt.Time.Before(e.movedIn)
	switch content := string(slice.Content); {
	case !isFlux:
		text, inside = p.records(content, dataset)
	case strings.HasPrefix(content, `{"lignes":`):
		text, inside = p.lines(content)
	default:
		text, inside = p.value(gjson.Parse(content), place{})
	}
	return text, inside, p.removed
}
