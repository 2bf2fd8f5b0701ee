package lander

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"

	"flux/internal/fault"
	"flux/internal/store"
)

const (
	inFlightBytes = 128 << 20 // read, or being read, and not yet in a group
	groupArchives = 2000
	groupWait     = 5 * time.Second // on a slow link, the most work that a kill loses
)

// job is an archive being read. err may be looked at once done is closed.
type job struct {
	*archive
	done chan struct{}
	err  error
}

// pipeline reads archives in parallel and commits them in order, in groups.
// If the source fails, what has been read is still committed.
func (r *run) pipeline(ctx context.Context, reader *reader, todo []*archive, committed func(*archive)) error {
	reading, stop := context.WithCancel(ctx)
	memory := semaphore.NewWeighted(inFlightBytes)
	jobs := reader.start(reading, todo, memory)
	g := &group{committed: committed, write: func(ctx context.Context, archives []*store.Archive) error {
		reader.cores <- struct{}{}
		defer func() { <-reader.cores }()
		return r.writer.Write(ctx, archives)
	}}
	defer func() {
		stop()
		g.discard()
		for j := range jobs {
			<-j.done
			j.discard()
		}
	}()

	var failure error
	done := 0
	for j := range jobs {
		<-j.done
		if j.err != nil {
			j.discard()
			failure = cmp.Or(failure, j.err)
			stop()
			continue
		}
		isAdmitted, err := r.admit(ctx, j.archive)
		if err != nil {
			j.discard()
			return err
		}
		if isAdmitted {
			if err := g.add(ctx, j.archive); err != nil {
				return err
			}
		}
		memory.Release(allowance(j.archive))
		if done++; r.Progress != nil {
			r.Progress(done, len(todo))
		}
	}
	return errors.Join(failure, g.commit(ctx))
}

// start reads archives in the background, as far ahead as memory allows.
func (r *reader) start(ctx context.Context, todo []*archive, memory *semaphore.Weighted) <-chan *job {
	jobs := make(chan *job, len(todo))
	go func() {
		defer close(jobs)
		for _, a := range todo {
			if memory.Acquire(ctx, allowance(a)) != nil {
				return
			}
			r.transfers <- struct{}{}
			j := &job{archive: a, done: make(chan struct{})}
			go func() {
				defer close(j.done)
				j.err = r.read(ctx, a)
			}()
			jobs <- j
		}
	}()
	return jobs
}

// admit applies the user's choices to an archive that has been read, and says
// whether it goes in the ledger.
func (r *run) admit(ctx context.Context, a *archive) (bool, error) {
	if a.status == "" || len(a.documents) > 0 && !r.selection.holds(a) {
		r.report.NotSelected += min(len(a.documents), 1)
		a.discard()
		return false, nil
	}
	if kept := r.ledger.kept[a.Location]; a.status != store.Landed && !kept.HasLanded {
		a.keptID = kept.ID // a copy that can no longer be fetched stays
	}
	read := len(a.documents)
	if err := r.dropForgotten(ctx, a); err != nil {
		return false, err
	}
	if read > 0 && len(a.documents) == 0 && a.status == store.Landed {
		r.report.Unchanged++
		a.discard()
		return false, nil
	}
	if a.status == store.Ignored || a.status == store.Rejected && (r.ledger.ignored[a.Name] || r.ledger.asked[a.Name]) {
		a.status, a.hint = store.Ignored, undoIgnore
	}
	if a.status != store.Landed || len(a.leftOut) > 0 {
		a.leftOutUnder = r.ledger.digest
	}
	return true, nil
}

// group gathers archives for one commit, of about one part.
type group struct {
	write     func(context.Context, []*store.Archive) error
	committed func(*archive)

	archives []*archive
	bytes    int64
	since    time.Time
}

func (g *group) add(ctx context.Context, a *archive) error {
	if g.bytes+a.bytes() > store.PartBytes || len(g.archives) >= groupArchives || time.Since(g.since) > groupWait {
		if err := g.commit(ctx); err != nil {
			a.discard()
			return err
		}
	}
	g.archives = append(g.archives, a)
	g.bytes += a.bytes()
	return nil
}

func (g *group) commit(ctx context.Context) error {
	defer g.discard()
	if len(g.archives) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	return g.store(ctx, g.archives)
}

// store finds, by halves, the archive that does not fit in memory, and rejects it alone.
func (g *group) store(ctx context.Context, archives []*archive) error {
	rows := make([]*store.Archive, len(archives))
	for i, a := range archives {
		rows[i] = a.row()
	}
	err := g.write(ctx, rows)
	switch tooLarge, first := errors.Is(err, store.ErrTooLarge), archives[0]; {
	case tooLarge && len(archives) > 1:
		if err := g.store(ctx, archives[:len(archives)/2]); err != nil {
			return err
		}
		return g.store(ctx, archives[len(archives)/2:])
	case tooLarge && (len(first.documents) > 0 || first.kept != nil):
		first.documents, first.kept = nil, nil
		first.reject(fault.Rejected.Errorf("too large to be stored within the memory limit").
			Hint("raise --memory-limit, or set it aside with `flux land --ignore NAME`"))
		return g.store(ctx, archives)
	case tooLarge:
		return fault.Failed.Errorf("cannot store %s: out of memory", first.Name).Hint("raise --memory-limit; what landed before is kept")
	case err != nil:
		return err
	}
	for _, a := range archives {
		g.committed(a)
	}
	return nil
}

func (g *group) discard() {
	for _, a := range g.archives {
		a.discard()
	}
	g.archives, g.bytes, g.since = nil, 0, time.Now()
}
