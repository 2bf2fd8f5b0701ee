// Package forget withdraws a file, or erases a meter or old measures, from the landed
// documents and the ledger. The tables are then to be built again from what is left.
package forget

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
	"flux/internal/output"
	"flux/internal/read/trace"
	"flux/internal/store"
)

// Request is a file, or else a meter, a day, or both.
type Request struct {
	File   string
	PDL    string
	Before time.Time // a Paris midnight
}

// Report is what goes, or would go.
type Report struct {
	Done     bool      `json:"done"`
	Removals []Removal `json:"removed"`
	Kept     []string  `json:"kept"`              // what stays, and why
	Emptied  []string  `json:"emptied,omitempty"` // the user's tables whose model was not given
}

// Removal is what goes from one flux, or from a table that no model makes.
type Removal struct {
	What      string `json:"from"`
	Documents int    `json:"documents"`
	Values    int64  `json:"entries"`
}

// Apply lists what a request removes and, on a database that is being rewritten, removes it.
func Apply(ctx context.Context, db *store.DB, r Request, flux *catalog.Catalog, hasTables, write bool) (report Report, err error) {
	report = Report{Removals: []Removal{}, Kept: []string{}}
	if r.File != "" {
		err = report.withdraw(ctx, db, r.File, write)
	} else {
		err = report.erase(ctx, db, r, flux, hasTables, write)
	}
	if err != nil || !write || len(report.Removals) == 0 {
		return report, err
	}
	return report, store.AfterForgetting(ctx, db)
}

func (r *Report) add(removal Removal) {
	i := slices.IndexFunc(r.Removals, func(other Removal) bool { return other.What == removal.What })
	switch {
	case removal.Documents == 0 && removal.Values == 0:
	case i < 0:
		r.Removals = append(r.Removals, removal)
	default:
		r.Removals[i].Documents, r.Removals[i].Values = r.Removals[i].Documents+removal.Documents, r.Removals[i].Values+removal.Values
	}
}

func (r *Report) keep(format string, args ...any) {
	r.Kept = append(r.Kept, fmt.Sprintf(format, args...))
}

// withdraw takes the name of an archive or of a member, or a document's id.
func (r *Report) withdraw(ctx context.Context, db *store.DB, name string, write bool) error {
	origin, err := trace.Find(ctx, db, name)
	if err != nil {
		return err
	}
	var archives, ids []string
	for _, a := range origin.Archives {
		if archives = append(archives, a.Name); a.Status != string(store.Landed) && a.Status != string(store.Forgotten) {
			r.add(Removal{What: "archives that have not landed", Documents: 1})
		}
	}
	tombstones, err := store.ReadTombstones(ctx, db)
	if err != nil {
		return err
	}
	for _, d := range origin.Documents {
		ids = append(ids, d.ID)
		erased, err := tombstones.ErasedSince(ctx, db, d.Deliveries[0].Archive, d.ID)
		if err != nil {
			return err
		}
		isRestorable := len(erased) == 0
		if !isRestorable {
			r.keep("Naming its file may not restore %s, as that would undo an erasure.", d.Name)
		}
		other := slices.IndexFunc(d.Deliveries, func(v trace.Delivery) bool { return len(archives) > 0 && !slices.Contains(archives, v.Archive) })
		if isRestorable && len(archives) == 0 && d.Deliveries[0].Archive != d.Name {
			r.keep("To restore %s, name %s to `flux run`.", d.Name, d.Deliveries[0].Archive)
		}
		if r.add(Removal{d.Flux, 1, d.Entries}); other >= 0 {
			r.keep("%s also came in %s, so its rows stay; `flux forget %s` withdraws every copy.", d.Name, d.Deliveries[other].Archive, d.ID[:12])
		}
	}
	if !write {
		return nil
	}
	return store.Withdraw(ctx, db, archives, ids)
}

func (r *Report) erase(ctx context.Context, db *store.DB, request Request, flux *catalog.Catalog, hasTables, write bool) error {
	e, err := newEraser(ctx, db, request, hasTables)
	if err != nil {
		return err
	}
	families, err := store.NewestChanges(ctx, db)
	if err != nil {
		return err
	}
	for _, family := range slices.Sorted(maps.Keys(families)) {
		entry, _ := flux.Lookup(family)
		removal, err := e.family(ctx, family, entry.Dataset, write)
		if err != nil {
			return err
		}
		if _, isFlux := shapes[family]; !isFlux && !slices.Contains(staying, family) && !request.Before.IsZero() {
			r.keep("The dataset %s stays, as its dates are not known.", family)
		}
		r.add(removal)
	}
	for _, id := range e.headed {
		r.keep("A dataset's document names the meter outside its records, which stay; `flux forget %s` withdraws it.", id[:12])
	}
	closed, err := store.EraseClosings(ctx, db, request.PDL, request.Before, e.ended, write)
	if r.add(Removal{What: "closings", Values: closed}); err != nil {
		return err
	}
	if request.Before.IsZero() {
		tables, err := store.EraseMentions(ctx, db, request.PDL, write)
		for _, name := range slices.Sorted(maps.Keys(tables)) {
			r.add(Removal{What: name, Values: tables[name]})
		}
		if err != nil {
			return err
		}
	}
	r.keep("Invoices (%s) are accounting records, and stay whole.", strings.ToUpper(strings.Join(invoices, ", ")))
	if !request.Before.IsZero() {
		contracts := "Contracts stay"
		if request.PDL != "" {
			contracts = "A contract that lasts beyond the day stays"
		}
		r.keep("%s, and so does the reading that opens %s.", contracts, request.Before.Format(time.DateOnly))
	}
	unread, err := store.KeptUnder(ctx, db, "")
	if err != nil {
		return err
	}
	if len(unread) > 0 {
		r.keep("What is unread in %s stays, such as in %s, and may hold more: forget again once it lands, or forget it by name.",
			output.Count(len(unread), "kept archive"), unread[0].Name)
	}
	if !write {
		return nil
	}
	return store.RecordErasure(ctx, db, request.PDL)
}
