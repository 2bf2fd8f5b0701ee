package lander

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"flux/internal/fault"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander/internal/source"
)

// plan returns the files to read, in order, and reports the others.
func (r *run) plan(files []source.File, from settings.Source) []*archive {
	var own store.OwnFiles
	if r.db != nil {
		own = store.OwnFilesOf(r.db.Path)
	}
	var todo []*archive
	for _, file := range files {
		if r.selection.only != nil && !r.selection.only[file.Location] || slices.Contains(r.Except, file.Location) {
			r.report.NotSelected++
			continue
		}
		setAside := r.ledger.setsAside(file.Name)
		past := r.ledger.settled(file)
		named := file.Alone && from.Setting == ""
		if own.IsBeside(file.Path) {
			continue
		}
		if file.Skip == "" && (own.IsDatabase(file.Info) || strings.HasSuffix(strings.TrimSuffix(file.Name, ".wal"), ".duckdb")) {
			file.Skip = "a database"
		}
		// A file that is about to be moved away is always read first.
		isToBeMoved := past.status == store.Landed && from.ArchiveTo != ""
		mayBeRestored := named && (len(r.ledger.forgotten) > 0 || past.status == store.Forgotten)
		reread := file.Refetch || isToBeMoved || mayBeRestored
		switch {
		case file.Skip != "":
			r.report.addUnknown(file, file.Skip, named)
		case past.status == store.Ignored:
			r.report.Ignored = append(r.report.Ignored, file.Name)
		case past.status == store.Unknown && !reread:
			r.report.addUnknown(file, past.cause, named)
		case (past.status == store.Landed || past.status == store.Forgotten) && !reread:
			r.report.Unchanged++
		default:
			a := newArchive(file, r.Catalog)
			if a.named = named; setAside {
				a.status, a.cause = store.Ignored, "set aside before it was read"
			} else if file.Err == nil && !r.selection.mayHold(a) {
				r.report.NotSelected++
				continue
			}
			todo = append(todo, a)
		}
	}

	// One family at a time fills parts best, and the largest gives the writer
	// work soonest. A backfill goes month by month, so that a failure leaves its
	// earlier months complete.
	bytes := map[string]int64{}
	for _, a := range todo {
		bytes[a.name.Family] += a.Size
	}
	window := func(a *archive) int {
		if !r.selection.dated() {
			return 0
		}
		return a.name.PublishedAt.Year()*12 + int(a.name.PublishedAt.Month())
	}
	slices.SortFunc(todo, func(a, b *archive) int {
		return cmp.Or(cmp.Compare(window(a), window(b)),
			cmp.Compare(bytes[b.name.Family], bytes[a.name.Family]), strings.Compare(a.name.Family, b.name.Family),
			a.name.PublishedAt.Compare(b.name.PublishedAt), strings.Compare(a.Location, b.Location))
	})
	return todo
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// selection is the flux and days that the user asked for.
type selection struct {
	families     map[string]bool // any of whose codes is wanted
	codes        map[string]bool
	since, until time.Time
	only         map[string]bool // locations; nil for all
}

func newSelection(opts Options) (selection, error) {
	s := selection{families: map[string]bool{}, codes: map[string]bool{}, since: opts.Since, until: opts.Until}
	if opts.Only != nil {
		s.only = map[string]bool{}
	}
	for _, location := range opts.Only {
		s.only[location] = true
	}
	for _, name := range opts.Flux {
		name = strings.TrimSpace(name)
		entry, ok := opts.Catalog.Lookup(name)
		if !ok {
			var known []string
			for _, e := range opts.Catalog.Entries() {
				known = append(known, strings.ToUpper(e.Family))
			}
			return s, fault.Usage.Errorf("unknown flux %q", name).Hint("choose among %s", strings.Join(known, ", "))
		}
		s.families[entry.Family] = true
		s.codes[strings.ToUpper(name)] = true
		if strings.EqualFold(name, entry.Family) {
			for _, code := range entry.Codes {
				s.codes[code] = true
			}
		}
	}
	return s, nil
}

func (s selection) dated() bool { return !s.since.IsZero() || !s.until.IsZero() }

func (s selection) covers(t time.Time) bool {
	return !s.dated() || !t.IsZero() && !t.Before(s.since) && (s.until.IsZero() || t.Before(s.until))
}

// mayHold judges by the name, and says yes where the name is silent.
func (s selection) mayHold(a *archive) bool {
	return (len(s.codes) == 0 || a.name.Family == "" || s.families[a.name.Family]) &&
		(a.Refetch || a.name.PublishedAt.IsZero() || s.covers(a.name.PublishedAt))
}

// holds judges by the content. An archive lands whole if any of it is wanted.
func (s selection) holds(a *archive) bool {
	return slices.ContainsFunc(a.documents, func(d *store.Document) bool {
		return (len(s.codes) == 0 || s.codes[d.Code]) && (a.Refetch || s.covers(d.PublishedAt))
	})
}
