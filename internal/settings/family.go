package settings

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"flux/internal/catalog"
)

type familyConfig struct {
	Source   text                   `yaml:"source"`
	Schedule text                   `yaml:"schedule"`
	Defaults datasetConfig          `yaml:"defaults"`
	Datasets entries[datasetConfig] `yaml:"datasets"`
}

// Family is something that `flux run --watch` does on a schedule.
type Family struct {
	Name     string
	Source   string   // a SOURCE argument, or "" for the configured ones
	Datasets []string // all that it lands; none means whatever the source holds
	Schedule cron.Schedule
}

func (s *Settings) addFamilies() error {
	for _, one := range s.file.Families {
		written := one.value
		if err := s.addDatasets(written.Datasets, written.Defaults); err != nil {
			return err
		}
		known := append(s.file.Sources.names(), eco2mix)
		if name := written.Source.value; name != "" && !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) }) {
			return suggest(s.file.errorf(written.Source.line, "the source of %s is not a name under `sources:`", one.name), name, known)
		}
		if written.Schedule.value == "" {
			continue
		}
		schedule, err := cron.ParseStandard("CRON_TZ=" + catalog.Paris().String() + " " + sundayAsZero(written.Schedule.value))
		if err == nil && schedule.Next(time.Now()).IsZero() {
			err = errors.New("this date never comes")
		}
		if err != nil {
			return s.file.errorf(written.Schedule.line, "schedule: %w", err).
				Hint(`write minute, hour, day, month and weekday (0 or 7 for Sunday), as in "30 6 * * *", or "@every 15m"`)
		}
		s.Families = append(s.Families, Family{Name: one.name, Source: written.Source.value, Datasets: written.Datasets.names(), Schedule: schedule})
	}
	return nil
}

var toSeven = regexp.MustCompile(`^(?:(\d|[A-Za-z]{3})-)?7(?:/([1-7]))?$`)

// sundayAsZero rewrites the weekday 7, which cron takes and the library does not.
func sundayAsZero(schedule string) string {
	fields := strings.Fields(schedule)
	if len(fields) != 5 {
		return schedule
	}
	days := strings.Split(fields[4], ",")
	for i, written := range days {
		if match := toSeven.FindStringSubmatch(written); match != nil {
			first, err := strconv.Atoi(cmp.Or(match[1], "7"))
			if err != nil {
				first = slices.Index([]string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}, strings.ToLower(match[1]))
			}
			step, _ := strconv.Atoi(cmp.Or(match[2], "1")) // a digit
			var listed []string
			for day := first; day >= 0 && day <= 7; day += step {
				listed = append(listed, strconv.Itoa(day%7))
			}
			days[i] = cmp.Or(strings.Join(listed, ","), written)
		}
	}
	return strings.Join(append(fields[:4], strings.Join(days, ",")), " ")
}
