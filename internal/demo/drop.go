// Package demo invents a supplier's portfolio and writes what Enedis would
// send about it: encrypted archives, under their real names.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"flux/internal/catalog"
	"flux/internal/fault"
)

// The parties, as names and headers spell them.
const (
	enedis   = "17X100A100A0001A"
	supplier = "17XDEMO00000001X"
	contract = "GRD-F999"
	region   = "0327"
)

// Options sizes a drop. The same options always give the same bytes, and a
// drop of one more day has the same archives plus that day's.
type Options struct {
	Meters      int
	Days        int      // counted from 1 March 2026
	PerDocument int      // meters in one document; 0 for 1,000
	Flux        []string // among R64, R151, R63, C15, R15, F15, X12 and R17, which brings C12 and F12; none for all
	Findings    bool     // plant the faults of findings.go
	Rough       bool     // lose a day's readings in ten, and give each meter an event every six weeks
}

// Sample is the drop of `flux demo`: it crosses both clock changes, and a change of tariff.
func Sample() Options { return Options{Meters: 30, Days: 250, Findings: true} }

// WriteDrop writes the archives under dir, in a folder per flux. It leaves
// alone those that are there already, so adding a day costs little.
func WriteDrop(ctx context.Context, dir string, opts Options) error {
	publishers, err := choose(opts.Flux)
	if err != nil {
		return err
	}
	opts.PerDocument = cmp.Or(opts.PerDocument, 1000)
	if min(opts.Meters, opts.Days, opts.PerDocument) < 1 {
		return fault.Usage.Errorf("a drop needs at least one meter, one day and one meter per document")
	}

	portfolio := newPortfolio(opts, start())
	p := &press{Options: opts, sequences: map[string]int{}}
	writers, running := errgroup.WithContext(ctx)
	writers.SetLimit(runtime.NumCPU())
	for n := 0; n < opts.Days && running.Err() == nil; n++ {
		d := portfolio.live(n)
		for _, publish := range publishers {
			for _, a := range publish(p, d) {
				writers.Go(func() error { return a.write(dir, keyOn(n)) })
			}
		}
	}
	return errors.Join(writers.Wait(), ctx.Err())
}

func start() time.Time { return time.Date(2026, time.March, 1, 0, 0, 0, 0, catalog.Paris()) }

// press numbers the archives that tell of each day.
type press struct {
	Options
	sequences map[string]int
}

// A publisher returns one flux's archives for a day. Their members are
// rendered later and in parallel, so they read nothing but the day.
type publisher func(*press, *day) []archive

func choose(flux []string) ([]publisher, error) {
	names := []string{"R64", "R151", "R63", "C15", "R15", "F15", "X12", "R17"}
	all := []publisher{(*press).r64, (*press).r151, (*press).r63, (*press).c15, (*press).r15, (*press).f15, (*press).x12, (*press).largeSites}
	if len(flux) == 0 {
		return all, nil
	}
	for _, name := range flux {
		if !slices.Contains(names, strings.ToUpper(name)) {
			return nil, fault.Usage.Errorf("the generator has no flux %q", name).Hint("choose among %s", strings.Join(names, ", "))
		}
	}
	var chosen []publisher
	for i, name := range names {
		if slices.ContainsFunc(flux, func(wanted string) bool { return strings.EqualFold(wanted, name) }) {
			chosen = append(chosen, all[i])
		}
	}
	return chosen, nil
}

// next returns a flux's next sequence number.
func (p *press) next(flux string) string {
	p.sequences[flux]++
	return fmt.Sprintf("%05d", p.sequences[flux])
}

func join(fields ...string) string { return strings.Join(fields, "_") }

// numbered returns members named stem_00001_0000N.xml that share the items.
func numbered[T any](stem string, items []T, size int, render func([]T) []byte) []member {
	var members []member
	chunks := slices.Collect(slices.Chunk(items, size))
	for i, chunk := range chunks {
		members = append(members, member{
			name:   fmt.Sprintf("%s_%05d_%05d.xml", stem, i+1, len(chunks)),
			render: func() ([]byte, error) { return render(chunk), nil },
		})
	}
	return members
}
