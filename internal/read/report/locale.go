package report

import (
	"math"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
	"golang.org/x/text/number"

	"flux/internal/output"
)

const noBreakSpace = "\u00a0"

// Languages returns the values that Scope.Language may have.
func Languages() []string { return []string{"fr", "en"} }

// locale writes sentences, numbers and dates in a page's language.
type locale struct {
	tag     language.Tag
	printer *message.Printer
}

func newLocale(name string) locale {
	translations := catalog.NewBuilder()
	for english, translated := range french {
		_ = translations.SetString(language.French, english, translated) // a plain string always compiles
	}
	tag := language.Make(name)
	return locale{tag, message.NewPrinter(tag, message.Catalog(translations))}
}

func (l locale) isFrench() bool { return l.tag == language.French }

// say translates a sentence, and fills it in. Give it numbers as text: it would group their digits by commas.
func (l locale) say(english string, args ...any) string { return l.printer.Sprintf(english, args...) }

// digits groups thousands by spaces in English too, since a French reader takes 4,237 for 4.237.
func (l locale) digits(value number.Formatter) string {
	if l.isFrench() {
		return l.printer.Sprint(value)
	}
	return strings.ReplaceAll(l.printer.Sprint(value), ",", noBreakSpace)
}

// rounded takes a half away from zero, and never gives a negative zero.
func rounded(x float64, decimals int) float64 {
	return math.Round(x*math.Pow10(decimals))/math.Pow10(decimals) + 0
}

func (l locale) number(x float64, decimals int) string {
	return l.digits(number.Decimal(rounded(x, decimals), number.Scale(decimals)))
}

// exact has only the decimals that a number needs.
func (l locale) exact(x float64) string {
	return l.digits(number.Decimal(rounded(x, 6), number.MaxFractionDigits(6)))
}

func (l locale) count(n int) string { return l.number(float64(n), 0) }

// optional is empty for a number that is not known.
func (l locale) optional(x *float64, decimals int) string {
	if x == nil {
		return ""
	}
	return l.number(*x, decimals)
}

func (l locale) optionalExact(x *float64) string {
	if x == nil {
		return ""
	}
	return l.exact(*x)
}

func (l locale) percent(share float64) string {
	return l.digits(number.Percent(rounded(share, 3), number.Scale(1)))
}

func (l locale) euros(amount float64) string { return l.number(amount, 2) + " €" }

func (l locale) energy(kwh float64) string {
	switch {
	case kwh >= 1e8:
		return l.number(kwh/1e6, 1) + " GWh"
	case kwh >= 1e5:
		return l.number(kwh/1e3, 1) + " MWh"
	default:
		return l.number(kwh, 0) + " kWh"
	}
}

// date formats a Paris day by a layout of package time, whose names of months are only English.
func (l locale) date(t time.Time, layout string) string {
	t = t.In(output.Paris())
	if !l.isFrench() {
		return t.Format(layout)
	}
	english, month := t.Month().String(), frenchMonths[t.Month()-1]
	if strings.Contains(layout, "January") {
		return strings.Replace(t.Format(layout), english, month.long, 1)
	}
	return strings.Replace(t.Format(layout), english[:3], month.short, 1)
}

func (l locale) month(t time.Time) string      { return l.date(t, "January 2006") }
func (l locale) shortMonth(t time.Time) string { return l.date(t, "Jan 2006") }

// day is for tables and labels.
func (l locale) day(t time.Time) string {
	if l.isFrench() {
		return l.date(t, "02/01/2006")
	}
	return l.date(t, "2 Jan 2006")
}

func (l locale) optionalDay(t *time.Time) string {
	if t == nil {
		return ""
	}
	return l.day(*t)
}

// longDay is for sentences.
func (l locale) longDay(t time.Time) string {
	if !l.isFrench() {
		return l.day(t)
	}
	return l.dayOfMonth(t) + " " + l.month(t)
}

func (l locale) dayOfMonth(t time.Time) string {
	day := startOfDay(t).Day()
	if day == 1 && l.isFrench() {
		return "1er"
	}
	return l.count(day)
}

// firstOf says that a list is cut, and which command gives all of it.
func (l locale) firstOf(shown, all int, command string) string {
	return l.say("The first %s of %s. For all: %s.", l.count(shown), l.count(all), command)
}
