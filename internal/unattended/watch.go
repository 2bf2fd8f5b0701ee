package unattended

import (
	"context"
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
	unscheduled   = time.Hour // between runs of a remote source that no family schedules
)

// Job is what one run lands.
type Job struct {
	Trigger, Name string
	Sources       []string // SOURCE arguments; none for the configured ones
	Flux          []string // none for all
	Except        []string // the paths of files that are still growing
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
			t.Except = nil
			for _, other := range tasks {
				if other.drop != nil {
					t.Except = append(t.Except, other.drop.growing...)
				}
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
		} else if source.Setting == "SFTP__URL" {
			job.Sources = []string{source.URL}
		}
		switch {
		case source.Local():
			job.Trigger = ByDrop
			tasks = append(tasks, &task{Job: job, drop: newDrop(source, s)})
		case !scheduled[source.Name]:
			tasks = append(tasks, &task{Job: job, schedule: cron.Every(unscheduled), due: now.Add(unscheduled)})
		}
	}
	return tasks, nil
}
