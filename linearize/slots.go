package linearize

import (
	"context"
	"sync"
	"time"
)

// A query runs on the thread of its caller, who holds a slot. There are as many slots as threads.

// stopwatch is the time for which a model has held slots.
type stopwatch struct {
	sync.Mutex
	work    time.Duration // in all
	batches time.Duration // of that, in batches, which run side by side
	longest time.Duration // of these
}

// inSlot runs work once a slot is free.
func (e *engine) inSlot(ctx context.Context, n *node, work func() error) error {
	if err := e.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer e.slots.Release(1)
	defer func(start time.Time) { e.outcomes[n].clock.add(time.Since(start)) }(time.Now())
	return work()
}

// lendSlot gives up the caller's slot while work runs.
func (e *engine) lendSlot(ctx context.Context, n *node, work func() error) error {
	start := time.Now()
	e.slots.Release(1)
	err := work()
	_ = e.slots.Acquire(context.WithoutCancel(ctx), 1) // only a context can make it fail
	e.outcomes[n].clock.add(-time.Since(start))
	return err
}

func (s *stopwatch) add(d time.Duration) {
	s.Lock()
	defer s.Unlock()
	s.work += d
}

func (s *stopwatch) noteBatch(start time.Time) {
	s.Lock()
	defer s.Unlock()
	took := time.Since(start)
	s.batches, s.longest = s.batches+took, max(s.longest, took)
}

func (s *stopwatch) timing(name string) Timing {
	seconds := func(d time.Duration) float64 { return d.Round(time.Millisecond).Seconds() }
	return Timing{Name: name, Seconds: seconds(s.work), Serial: seconds(s.work - s.batches + s.longest)}
}
