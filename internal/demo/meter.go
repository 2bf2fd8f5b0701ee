package demo

import (
	"fmt"
	"math"
	"time"
)

// A class is a time class and the dial that counts it.
type class struct{ id, label string }

// A calendar divides time into classes, listed in the order of their dials.
type calendar struct {
	id, label string
	classes   []class
}

// A tariff is a delivery formula with its distributor's and supplier's calendars.
type tariff struct {
	formula               string
	distributor, supplier calendar
}

func flatTariff() *tariff {
	base := []class{{"BASE", "Base"}}
	return &tariff{"BTINFCUST", calendar{"DI000001", "Sans différenciation temporelle", base}, calendar{"FC990001", "Base", base}}
}

func offPeakTariff() *tariff {
	classes := []class{{"HC", "Heures Creuses"}, {"HP", "Heures Pleines"}}
	return &tariff{"BTINFMUDT", calendar{"DI000002", "Avec différenciation temporelle", classes}, calendar{"FC990002", "Heures Pleines/Creuses", classes}}
}

func seasonalTariff() *tariff {
	return &tariff{"BTINFCU4", calendar{"DI000003", "Avec différenciation temporelle et saisonnière", []class{
		{"HCB", "Heures Creuses Saison Basse"}, {"HPB", "Heures Pleines Saison Basse"},
		{"HCH", "Heures Creuses Saison Haute"}, {"HPH", "Heures Pleines Saison Haute"},
	}}, offPeakTariff().supplier}
}

// dial returns the dial that turns during a step.
func (c calendar) dial(s step) int {
	dial := 0
	if len(c.classes) > 1 && !s.offPeak {
		dial++
	}
	if len(c.classes) > 2 && s.highSeason {
		dial += 2
	}
	return dial
}

// dials are a meter's indexes, in Wh.
type dials struct {
	distributor, supplier [4]int64
	total, injected       int64
}

// meter is a delivery point at one instant. A copy is a snapshot.
type meter struct {
	dials
	number   int
	pdl      string
	tariff   *tariff
	kva      int
	devices  int // how many times the device was replaced
	holders  int // how many contracts it has had
	since    time.Time
	supplied bool

	household, heating float64 // W: the mean use, and the heaters on the coldest day
	solar              float64 // W at noon in June
	business           bool

	readDay                    int // of the month, for its bills
	offline, collective, large bool
}

func newMeter(number int) meter {
	m := meter{
		number: number, pdl: fmt.Sprintf("99%012d", 100000000001+number),
		tariff: seasonalTariff(), kva: 6, readDay: 1,
		household: 220 + 330*noise(number, -1, 0), business: number%10 == 9,
	}
	switch number % 4 {
	case 0:
		m.kva, m.heating = 9, 1200+900*noise(number, -1, 1)
	case 1:
		m.tariff.supplier = flatTariff().supplier
	case 2:
		m.tariff.formula, m.heating = "BTINFMU4", 500+600*noise(number, -1, 1)
	}
	switch role := number % cast; {
	case role == readOn17th:
		m.tariff, m.offline, m.readDay = offPeakTariff(), true, 17
	case role == readOn24th:
		m.tariff, m.offline, m.readDay = flatTariff(), true, 24
	case role == selfConsumer:
		m.tariff.formula, m.collective = "BTINFCU4ACC", true
	case role == largeSite:
		m.tariff, m.large, m.business, m.heating = largeTariff(), true, true, 0
	case role > compensated:
		m.readDay += number * 5 % 28
	}
	if m.business {
		m.kva, m.household = 18, 4*m.household
	}
	if m.large {
		m.kva, m.household = 60, 8*m.household
	}
	if number%cast == 0 {
		m.pdl = "0" + m.pdl[1:]
	}
	if number%cast == 1 {
		m.solar, m.injected = 2800, 4_200_000
	}
	// Some years of use, spread over the dials.
	for _, s := range []step{{}, {offPeak: true}, {highSeason: true}, {offPeak: true, highSeason: true}} {
		m.count(s, int64(1e6+4e6*noise(number, -2, int(m.total))))
	}
	return m
}

func (m *meter) count(s step, wh int64) {
	m.distributor[m.tariff.distributor.dial(s)] += wh
	m.supplier[m.tariff.supplier.dial(s)] += wh
	m.total += wh
}

func (m *meter) hasCurve() bool { return m.number%cast < 3 }

func (m *meter) serial() string { return fmt.Sprintf("0619%d%07d", 61+m.devices, m.number) }

func (m *meter) reference() string { return fmt.Sprintf("7%07d%d", m.number, m.holders) }

// step is half an hour, with what every meter feels during it.
type step struct {
	start               time.Time
	offPeak, highSeason bool
	home, office        float64 // activity, around 1
	cold, sun           float64 // from 0 to 1
	waterHeating        bool
}

const stepLength = 30 * time.Minute

// stepsOf returns a day's steps: 46 or 50 of them when the clocks change.
func stepsOf(n int, midnight time.Time) []step {
	winter := math.Cos(2 * math.Pi * float64(midnight.YearDay()-15) / 365)
	spell := 0.12*math.Sin(float64(n)/2.3) + 0.1*math.Sin(float64(n)/5.1) + 0.08*noise(-1, n, 0)
	weekend := midnight.Weekday() == time.Saturday || midnight.Weekday() == time.Sunday
	var steps []step
	for t := midnight; t.Day() == midnight.Day(); t = t.Add(stepLength) {
		hour := float64(t.Hour()) + float64(t.Minute())/60
		around := func(centre, width float64) float64 {
			distance := (hour - centre) / width
			return math.Exp(-distance * distance)
		}
		s := step{
			start: t, offPeak: hour >= 22 || hour < 6, highSeason: t.Month() >= time.November || t.Month() <= time.March,
			home:         (0.4 + 1.1*around(7.5, 1.2) + 0.7*around(12.5, 1.3) + 2.2*around(19.5, 1.9)) * (1 + 0.15*winter),
			office:       0.4,
			cold:         max(0, 0.3+0.55*winter+spell) * (0.7 + 0.3*around(7, 2.5) + 0.3*around(19, 3)),
			sun:          around(13.3, 2.9-0.9*winter) * (0.68 - 0.32*winter) * (0.35 + 0.65*noise(-1, n, 1)),
			waterHeating: hour >= 22,
		}
		if weekend {
			s.home += 0.6 * around(14, 4)
		} else {
			s.office += 2*around(10.5, 2.2) + 2*around(15.5, 2.2)
		}
		steps = append(steps, s)
	}
	return steps
}

// draw runs the meter through a step and returns the mean power drawn, in W.
// It is even, so that a curve adds up to the indexes to the Wh.
func (m *meter) draw(s step, chance float64) int64 {
	activity := s.home
	if m.business {
		activity = s.office
	}
	watts := m.household*activity*(0.6+0.8*chance) + m.heating*s.cold
	if s.waterHeating && m.heating > 0 {
		watts += 1500
	}
	if !m.supplied {
		watts = 20
	}
	wh := int64(min(watts-m.solar*s.sun, 800*float64(m.kva)) / 2)
	m.injected += max(0, -wh)
	m.count(s, max(0, wh))
	return 2 * max(0, wh)
}

// noise is a number in [0, 1) that depends on its arguments alone (SplitMix64).
func noise(meter, day, slot int) float64 {
	x := uint64(meter)*0x9e3779b97f4a7c15 + uint64(day)*0xd1b54a32d192ed03 + uint64(slot)*0x8cb92ba72f3d8dd7
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64((x^x>>31)>>11) / (1 << 53)
}

// FirstPDL returns a meter that every drop has: electric heating, a load curve
// and a leading zero.
func FirstPDL() string { return newMeter(0).pdl }
