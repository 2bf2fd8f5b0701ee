package report

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestEveryTextHasItsFrench(t *testing.T) {
	files, err := filepath.Glob("*.go")
	check(t, err)
	said := map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		check(t, err)
		for _, call := range regexp.MustCompile(`\.say\("([^"]*)"`).FindAllSubmatch(source, -1) {
			said[string(call[1])] = true
		}
	}
	for english := range said {
		if translated := french[english]; translated == "" || strings.Count(translated, "%") != strings.Count(english, "%") {
			t.Errorf("%q is translated as %q", english, translated)
		}
	}
	for english := range french {
		if !said[english] {
			t.Errorf("no page says %q", english)
		}
	}
}

func TestNumbersAndDates(t *testing.T) {
	first := time.Date(2026, 7, 31, 22, 0, 0, 0, time.UTC) // midnight in Paris
	for language, want := range map[string]string{
		"en": "1 234 567.50 | 0 | 1 250.0% | 4 237 kWh | 1 Aug 2026 | 1 Aug 2026 | Aug 2026 | update of the contract, change of power",
		"fr": "1 234 567,50 | 0 | 1 250,0 % | 4 237 kWh | 01/08/2026 | 1er août 2026 | août 2026 | mise à jour du contrat, changement de puissance",
	} {
		l := newLocale(language)
		got := plainSpaces.Replace(strings.Join([]string{
			l.number(1234567.5, 2), l.number(-0.2, 0), l.percent(12.5), l.energy(4237),
			l.day(first), l.longDay(first), l.shortMonth(first), l.eventWords("NEW, CPS"),
		}, " | "))
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
