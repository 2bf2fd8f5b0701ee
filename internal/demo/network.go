package demo

import (
	"math"
	"strings"
	"time"
)

// prices is the network tariff of one option and one year. Energy is in cents, by the rank of its dial.
type prices struct {
	management, metering, power float64
	energy                      []float64
}

// newPrices is the day on which the tariff changes.
func newPrices(place *time.Location) time.Time {
	return time.Date(2026, time.August, 1, 0, 0, 0, 0, place)
}

// networkPrices returns an option's name in invoice codes, and its prices on a day.
func networkPrices(formula string, day time.Time) (string, prices) {
	option := map[string]struct {
		code  string
		years [2]prices
	}{
		"BTINFCU4":  {"CU4", [2]prices{{16.80, 22, 10.11, []float64{1.16, 1.66, 3.97, 7.49}}, {17.12, 22.67, 10.42, []float64{1.20, 1.71, 4.09, 7.72}}}},
		"BTINFMU4":  {"MU4", [2]prices{{16.80, 22, 12.12, []float64{1.11, 1.61, 3.73, 7.00}}, {17.12, 22.67, 12.49, []float64{1.14, 1.66, 3.84, 7.21}}}},
		"BTINFCUST": {"CU1", [2]prices{{16.80, 22, 11.07, []float64{4.84}}, {17.12, 22.67, 11.41, []float64{4.99}}}},
		"BTINFMUDT": {"MU2", [2]prices{{16.80, 22, 13.49, []float64{3.50, 4.94}}, {17.12, 22.67, 13.90, []float64{3.61, 5.09}}}},
		"BTINFCU4ACC": {"CU4ACC", [2]prices{
			{21.27, 22, 10.11, []float64{0.49, 0.76, 1.28, 2.86, 1.21, 1.73, 4.03, 7.52}},
			{21.75, 22.67, 10.42, []float64{0.50, 0.78, 1.32, 2.95, 1.25, 1.78, 4.15, 7.75}},
		}},
	}[formula]
	if day.Before(newPrices(day.Location())) {
		return option.code, option.years[0]
	}
	return option.code, option.years[1]
}

func daysBetween(from, to time.Time) int64 {
	return int64(math.Round(startOfDay(to).Sub(startOfDay(from)).Hours() / 24))
}

func startOfDay(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
}

// spans cuts [from, to) where the tariff changes.
func spans(from, to time.Time) [][2]time.Time {
	from, to = startOfDay(from), startOfDay(to)
	if change := newPrices(from.Location()); from.Before(change) && change.Before(to) {
		return [][2]time.Time{{from, change}, {change, to}}
	}
	if !from.Before(to) {
		return nil
	}
	return [][2]time.Time{{from, to}}
}

// managementCharge returns its code and its yearly price, which is higher for a point that produces or shares.
func managementCharge(m meter, p prices, day time.Time) (string, float64) {
	switch {
	case m.solar > 0 && day.Before(newPrices(day.Location())):
		return "ASGA", 26.40
	case m.solar > 0:
		return "ASGA", 26.95
	}
	return either(m.collective, "ASGACC", "ASG"), p.management
}

// fixedLines bills days: in advance (E), once past (U), or to take an advance back (R).
func fixedLines(m meter, from, to time.Time, suffix string) (lines []line) {
	for _, span := range spans(from, to) {
		option, p := networkPrices(m.tariff.formula, span[0])
		metering, power, days := "ASCEL-0036", "ASSF"+option+"-0036", daysBetween(span[0], span[1])
		if suffix == "R" {
			metering, power, days = "ASC", "ASSF", -days
		}
		add := func(code, label string, quantity int64, unit string, yearly float64, kva int) {
			lines = append(lines, line{id: code + "-" + suffix, label: label, first: span[0], last: span[1].AddDate(0, 0, -1),
				quantity: quantity, unit: unit, price: math.Round(yearly/365*1e6) / 1e6, kva: kva})
		}
		management, yearly := managementCharge(m, p, span[0])
		add(management, "Composante de gestion", days, "j", yearly, 0)
		add("ASCGCU", "Rémunération du fournisseur", days, "j", -7.78, 0)
		add(metering, "Composante de comptage", days, "j", p.metering, 0)
		add(power, "Composante de soutirage, part fixe", days*int64(m.kva), "j.kVA", p.power, m.kva)
	}
	return lines
}

// energyLines shares each class between the tariffs by days.
func energyLines(s statement, sign int64) (lines []line) {
	for _, span := range spans(s.from.at, s.to.at) {
		option, p := networkPrices(s.meter.tariff.formula, span[0])
		classes := s.meter.tariff.distributor.classes
		for rank, cents := range p.energy {
			dial := rank % len(classes)
			kwh := s.to.distributor[dial]/1000 - s.from.distributor[dial]/1000
			if shared := sharedPart(kwh); strings.HasSuffix(option, "ACC") {
				kwh = []int64{shared, kwh - shared}[rank/len(classes)]
			}
			until := func(t time.Time) int64 { return kwh * daysBetween(s.from.at, t) / daysBetween(s.from.at, s.to.at) }
			if kwh = until(span[1]) - until(span[0]); kwh != 0 {
				lines = append(lines, line{id: "ASSV" + option + "-0036-" + text(rank+1), label: "Composante de soutirage, " + classes[dial].label,
					first: span[0], last: span[1].AddDate(0, 0, -1), quantity: sign * kwh, unit: "kWh", price: math.Round(cents*1e4) / 1e6, kva: s.meter.kva})
			}
		}
	}
	return lines
}

// sharedPart is what a collective self-consumption gives of some consumption.
func sharedPart(kwh int64) int64 { return kwh * 3 / 10 }
