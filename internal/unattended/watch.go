package unattended

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"flux/internal/fault"
	"flux/internal/settings"
)

const (
	pollEvery     = time.Second
	retryWhenBusy = 10 * time.Second
	retryWhenDown = 5 * time.Minute
	unfinished    = 15        // looks, before a CSV that stops in the middle of a line is taken as whole
	unscheduled   = time.Hour // between runs of a remote source that no family schedules
)

// Job is what one run lands.
type Job struct {
	Trigger, Name string
	Sources       []string // SOURCE arguments; none for the configured ones
	Flux          []string // none for all
}

// task is a job, and what makes it due.
type task struct {
	Job
	due      time.Time // zero if it is not
	schedule cron.Schedule
	drop     *drop
}

// Watch runs everything once, then each family on its schedule and each local
// source when files appear in it, until ctx ends. Runs never overlap, and one
// that finds the database held is tried again.
func Watch(ctx context.Context, s *settings.Settings, args []string, run func(Job) error) error {
	tasks, err := plan(s, args, time.Now())
	if err != nil {
		return err
	}
	for {
		var looking time.Duration
		for _, t := range tasks {
			now := time.Now()
			if t.drop != nil && t.drop.settled() {
				t.due = now
			}
			looking += time.Since(now)
			if t.due.IsZero() || t.due.After(now) || ctx.Err() != nil {
				continue
			}
			switch err := run(t.Job); {
			case fault.ExitCode(err) == int(fault.Busy):
				t.due = time.Now().Add(retryWhenBusy)
			case t.schedule != nil:
				t.due = t.schedule.Next(time.Now())
			case slices.Contains([]fault.Class{fault.Failed, fault.Usage}, fault.Class(fault.ExitCode(err))):
				t.due = time.Now().Add(retryWhenDown) // no new file may ever come to start another run
			default:
				t.due = time.Time{}
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(max(pollEvery, 20*looking)): // a large folder is looked at less often
		}
	}
}

func plan(s *settings.Settings, args []string, now time.Time) ([]*task, error) {
	sources, err := s.Sources(args)
	if err != nil {
		return nil, err
	}
	tasks := []*task{{Job: Job{Trigger: ByStart, Sources: args}, due: now}}
	scheduled := map[string]bool{}
	for _, family := range s.Families {
		job := Job{Trigger: BySchedule, Name: family.Name, Sources: args, Flux: family.Datasets}
		if family.Source != "" {
			job.Sources = []string{family.Source}
		}
		concerned := false
		for _, source := range sources {
			if family.Source == "" || strings.EqualFold(family.Source, source.Name) {
				concerned = true
				scheduled[source.Name] = scheduled[source.Name] || family.Source != "" || len(family.Datasets) == 0
			}
		}
		if concerned {
			tasks = append(tasks, &task{Job: job, schedule: family.Schedule, due: family.Schedule.Next(now)})
		}
	}
	for i, source := range sources {
		job := Job{Trigger: BySchedule, Name: source.Name, Sources: []string{source.Name}}
		if len(args) > 0 {
			job.Sources = args[i : i+1]
		}
		switch {
		case source.Local():
			job.Trigger = ByDrop
			tasks = append(tasks, &task{Job: job, drop: newDrop(source, s.DB)})
		case !scheduled[source.Name]:
			tasks = append(tasks, &task{Job: job, schedule: cron.Every(unscheduled), due: now.Add(unscheduled)})
		}
	}
	return tasks, nil
}

// drop is a local folder that is polled, since notifications do not cross a network share.
type drop struct {
	root           string
	own            []string         // what flux itself writes
	previous, told map[string]state // at the last look, and at the last run
	still          int              // looks since anything changed
}

type state struct{ size, modified int64 }

func newDrop(source settings.Source, db string) *drop {
	d := &drop{root: absolute(source.URL), own: []string{absolute(db), absolute(db) + ".wal"}}
	if source.ArchiveTo != "" {
		d.own = append(d.own, absolute(source.ArchiveTo))
	}
	d.told = d.look()
	d.previous = d.told
	return d
}

// settled reports, once, that a file is new or changed and has stopped growing.
func (d *drop) settled() bool {
	current, previous := d.look(), d.previous
	d.previous = current
	if d.still++; !maps.Equal(current, previous) {
		d.still = 0
	}
	maps.DeleteFunc(d.told, func(path string, _ state) bool { _, there := current[path]; return !there })
	arrived := false
	for path, now := range current {
		if now != d.told[path] {
			if now != previous[path] || d.still < unfinished && stopsInALine(path, now.size) {
				return false // a run now would read half of it
			}
			arrived = true
		}
	}
	if arrived {
		d.told = maps.Clone(current)
	}
	return arrived
}

// stopsInALine reports whether a CSV lacks its last line end. Unlike other
// formats, it would land cut short.
func stopsInALine(path string, size int64) bool {
	if !slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	last := make([]byte, 1)
	_, _ = file.ReadAt(last, size-1) // an empty file is not finished either
	return last[0] != '\n'
}

func (d *drop) look() map[string]state {
	files := map[string]state{}
	root := d.root
	if info, err := os.Stat(root); err != nil {
		return map[string]state{root: {size: -1}} // a change like any other, so that a run reports it
	} else if info.IsDir() {
		root += string(filepath.Separator) // so that a link to a folder is followed
	}
	// What cannot be read is for the run to report.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if path != root && (slices.Contains(d.own, path) || strings.HasPrefix(entry.Name(), ".") || filepath.Ext(path) == ".log") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			files[path] = state{info.Size(), info.ModTime().UnixNano()}
		}
		return nil
	})
	return files
}

func absolute(path string) string {
	if resolved, err := filepath.Abs(path); err == nil {
		return resolved
	}
	return path
}
