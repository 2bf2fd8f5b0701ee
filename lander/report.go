package lander

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/store"
	"flux/lander/internal/source"
)

// Report accounts for every file that a run listed.
type Report struct {
	DryRun bool        `json:"dry_run"`
	Flux   []FluxCount `json:"flux"` // what landed, or would be fetched

	Unchanged   int `json:"unchanged"`    // files that had landed before
	NotSelected int `json:"not_selected"` // files outside the flux or days asked for

	Pending  []string      `json:"pending"` // in a dry run, the locations that would be fetched
	Rejected []Reject      `json:"rejected"`
	Ignored  []string      `json:"ignored"` // names of the archives that are set aside
	Unknown  []UnknownFile `json:"unknown"`
}

// FluxCount is what a run did for one flux.
type FluxCount struct {
	Flux       string `json:"flux"` // exact code; in a dry run, empty if the name does not say
	Archives   int    `json:"archives"`
	Documents  int    `json:"documents"`  // stored for the first time
	Duplicates int    `json:"duplicates"` // documents that had landed before
	Bytes      int64  `json:"bytes"`      // as fetched
}

// Reject is a file that could not land. The next run tries it again.
type Reject struct {
	Archive     string    `json:"archive"`
	Location    string    `json:"location"`
	Member      string    `json:"member,omitempty"`
	PublishedAt time.Time `json:"published_at,omitzero"`
	Cause       string    `json:"cause"`
	Hint        string    `json:"hint"`
}

// UnknownFile is a file, or a member of an archive, that is no known flux.
type UnknownFile struct {
	Name     string `json:"name"`
	Location string `json:"location"` // for a member, its archive's
	Cause    string `json:"cause"`
	named    bool
}

// NewReport returns the report of a run that has done nothing.
func NewReport(dryRun bool) Report {
	return Report{DryRun: dryRun, Flux: []FluxCount{}, Pending: []string{}, Rejected: []Reject{}, Ignored: []string{}, Unknown: []UnknownFile{}}
}

func (r *Report) count(flux string) *FluxCount {
	i := slices.IndexFunc(r.Flux, func(c FluxCount) bool { return c.Flux == flux })
	if i < 0 {
		i, r.Flux = len(r.Flux), append(r.Flux, FluxCount{Flux: flux})
	}
	return &r.Flux[i]
}

func (r *Report) add(a *archive) {
	switch a.status {
	case store.Rejected:
		r.Rejected = append(r.Rejected, a.asReject())
	case store.Ignored:
		r.Ignored = append(r.Ignored, a.Name)
	case store.Unknown:
		r.addUnknown(a.File, a.cause, a.named)
	case store.Landed:
		count := r.count(a.flux())
		count.Archives++
		count.Bytes += a.Size
		for _, member := range a.leftOut {
			r.Unknown = append(r.Unknown, UnknownFile{member, a.Location, "in " + a.Name + ", and " + notAFlux, false})
		}
	}
	for _, d := range a.documents {
		if d.IsNew {
			r.count(d.Code).Documents++
		} else if a.status == store.Landed {
			r.count(d.Code).Duplicates++
		}
	}
}

func (r *Report) addUnknown(file source.File, cause string, named bool) {
	r.Unknown = append(r.Unknown, UnknownFile{file.Name, file.Location, cause, named})
}

// addPending reports what a real run would fetch.
func (r *Report) addPending(todo []*archive) {
	for _, a := range todo {
		switch {
		case a.Err != nil:
			a.reject(a.Err)
			r.add(a)
		case foreign(a.Name, a.name) != "":
			r.addUnknown(a.File, notAFlux+": "+foreign(a.Name, a.name), a.named)
		default:
			count := r.count(a.name.Code)
			count.Archives++
			count.Bytes += a.Size
			r.Pending = append(r.Pending, a.Location)
		}
	}
}

// markIgnored turns the rejects at some locations into ignored files.
func (r *Report) markIgnored(locations []string) {
	r.Rejected = slices.DeleteFunc(r.Rejected, func(one Reject) bool {
		replaced := slices.Contains(locations, one.Location)
		if replaced {
			r.Ignored = append(r.Ignored, one.Archive)
		}
		return replaced
	})
}

func (r *Report) sort() {
	slices.SortFunc(r.Flux, func(a, b FluxCount) int { return strings.Compare(a.Flux, b.Flux) })
	slices.SortFunc(r.Rejected, func(a, b Reject) int {
		return cmp.Or(a.PublishedAt.Compare(b.PublishedAt), strings.Compare(a.Location, b.Location))
	})
	slices.SortFunc(r.Unknown, func(a, b UnknownFile) int {
		return cmp.Or(strings.Compare(a.Location, b.Location), strings.Compare(a.Name, b.Name))
	})
	slices.Sort(r.Ignored)
}

// namedRejects is how many archives an error names for one cause.
const namedRejects = 20

// Err returns one error for each cause of reject, and for each file that was
// named and gave nothing, of the class that gives exit code 3.
func (r Report) Err() error {
	var causes []string
	byCause := map[string][]Reject{}
	for _, one := range r.Rejected {
		if byCause[one.Cause] == nil {
			causes = append(causes, one.Cause)
		}
		byCause[one.Cause] = append(byCause[one.Cause], one)
	}
	var all []error
	for _, cause := range causes {
		same := byCause[cause]
		if len(same) == 1 {
			all = append(all, same[0].err())
			continue
		}
		var names strings.Builder
		for _, one := range same[:min(len(same), namedRejects)] {
			fmt.Fprintf(&names, "\n  %s", one.subject())
		}
		if more := len(same) - namedRejects; more > 0 {
			fmt.Fprintf(&names, "\n  and %d more, which --json lists", more)
		}
		all = append(all, fault.Rejected.Errorf("%d archives rejected%s: %s%s", len(same), span(same), cause, &names).Hint("%s", same[0].Hint))
	}
	for _, file := range r.Unknown {
		if file.named {
			all = append(all, fault.Rejected.Errorf("%s gave nothing: %s", file.Name, strings.Replace(file.Cause, notAFlux+": ", "it seems to be ", 1)).Hint(whatIsRead))
		}
	}
	return errors.Join(all...)
}

const whatIsRead = "flux reads Enedis's flux (XML, JSON, CSV), its histories (CSV), the household portal's workbooks (XLSX) and " +
	"Data Connect replies (JSON), bare, zipped, gzipped or encrypted; a dataset in flux.yaml takes a file of your own"

func (a *archive) asReject() Reject {
	return Reject{a.Name, a.Location, a.member, a.name.PublishedAt, a.cause, a.hint}
}

func (r Reject) err() error {
	return fault.Rejected.Errorf("%s: %s", r.subject(), r.Cause).Hint("%s", strings.ReplaceAll(r.Hint, "ignore NAME", "ignore "+r.Archive))
}

func (r Reject) subject() string {
	if r.Member == "" {
		return r.Archive
	}
	return r.Archive + ": " + r.Member
}

// span gives the days of rejects that are in order of publication.
func span(rejects []Reject) string {
	first := slices.IndexFunc(rejects, func(r Reject) bool { return !r.PublishedAt.IsZero() })
	if first < 0 {
		return ""
	}
	day := func(r Reject) string { return r.PublishedAt.In(catalog.Paris()).Format(time.DateOnly) }
	return fmt.Sprintf(" (first published %s, last %s)", day(rejects[first]), day(rejects[len(rejects)-1]))
}

// Merge adds what a later run has landed, of what this one did not select.
func (r *Report) Merge(later Report) {
	r.NotSelected = later.NotSelected
	for _, more := range later.Flux {
		c := r.count(more.Flux)
		c.Archives, c.Documents, c.Duplicates, c.Bytes = c.Archives+more.Archives, c.Documents+more.Documents, c.Duplicates+more.Duplicates, c.Bytes+more.Bytes
	}
}
