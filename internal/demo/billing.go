package demo

import (
	"fmt"
	"math"
	"time"
)

// mark is a meter's dials at an instant.
type mark struct {
	at time.Time
	dials
}

// statement is a reading that closes a billed period.
type statement struct {
	meter          meter
	from, to       mark
	motive, status string
	estimated      bool
}

func (a *account) statement(at time.Time, motive string) statement {
	return statement{meter: a.meter, from: a.billed, to: mark{at, a.dials}, motive: motive, status: "INITIAL"}
}

func (s statement) id() string {
	version := 1
	if s.status == "RECTIFICATIF" {
		version = 2
	}
	return fmt.Sprintf("%s%07d%d", s.to.at.Format("06010215"), s.meter.number, version)
}

// billMonth reads the meter on the 1st, and sends on the 4th the correction
// that an estimate calls for.
func (p *portfolio) billMonth(a *account, d *day) {
	if a.mistaken != nil && d.end.Day() == 4 {
		cancelled, corrected := *a.mistaken, *a.mistaken
		cancelled.status = "ANNULE"
		corrected.status, corrected.to, corrected.estimated = "RECTIFICATIF", a.billed, false
		p.issue(d, cancelled)
		p.issue(d, corrected)
		a.mistaken = nil
	}
	if d.end.Day() != 1 {
		return
	}
	s := a.statement(d.end, "CYCL")
	a.billed = s.to
	if firstMonth := d.n < 31; firstMonth && a.number%cast == overestimated {
		s.estimated = true
		s.to.distributor[0] += 40_000
		s.to.supplier[0] += 40_000
		a.mistaken = &s
	} else if firstMonth && a.number%cast == compensated {
		outage := d.end.AddDate(0, 0, -9)
		p.unbilled = append(p.unbilled, charge{meter: a.meter, kind: "EVNT", nature: "03", lines: []line{
			{id: "DCOUP_PEN", label: "Pénalité pour coupure réseau", first: outage, last: outage, quantity: 1, unit: "UNITE", price: -12, untaxed: true},
		}})
	}
	p.issue(d, s)
}

func (p *portfolio) issue(d *day, s statement) {
	d.statements = append(d.statements, s)
	p.unbilled = append(p.unbilled, s.charge())
}

// charge is a block of an invoice: what one meter owes for one reason.
type charge struct {
	meter        meter
	kind, nature string
	caseID       string
	reading      string    // the statement that it bills
	corrects     time.Time // the date of the invoice that it corrects
	lines        []line
}

type line struct {
	id, label, unit string
	first, last     time.Time // both days are included
	quantity        int64
	price           float64 // euros
	untaxed         bool
}

func (l line) cents() int64 { return int64(math.Round(100 * float64(l.quantity) * l.price)) }

func (c charge) cents() (sum int64) {
	for _, l := range c.lines {
		sum += l.cents()
	}
	return sum
}

// charge prices a statement, at rates of the order of the network tariff's.
func (s statement) charge() charge {
	c := charge{meter: s.meter, kind: "CYCL", nature: "01", reading: s.id()}
	sign := int64(1)
	switch {
	case s.status == "ANNULE":
		c.kind, c.corrects, sign = "ANNUL", s.to.at, -1
	case s.status == "RECTIFICATIF":
		c.kind, c.corrects = "RECT", s.to.at
	case s.motive != "CYCL":
		c.kind = "EVNT"
	}
	days := int64(math.Round(s.to.at.Sub(s.from.at).Hours() / 24))
	add := func(id, label string, quantity int64, unit string, price float64) {
		c.lines = append(c.lines, line{id: id, label: label, first: s.from.at, last: s.to.at.AddDate(0, 0, -1), quantity: sign * quantity, unit: unit, price: price})
	}
	add("ACH_GESTION", "Composante annuelle de gestion", days, "JOUR", 0.0444)
	add("ACH_COMPTAGE", "Composante annuelle de comptage", days, "JOUR", 0.0572)
	add("ACH_PUISSANCE", "Composante de soutirage, part fixe", days*int64(s.meter.kva), "kVA.JOUR", 0.0256)
	prices := map[string]float64{"BASE": 0.0458, "HP": 0.0468, "HC": 0.0331, "HPH": 0.0696, "HCH": 0.0476, "HPB": 0.0148, "HCB": 0.0092}
	for i, class := range s.meter.tariff.distributor.classes {
		if kwh := s.to.distributor[i]/1000 - s.from.distributor[i]/1000; kwh != 0 {
			add("ACH_"+class.id, "Composante de soutirage, "+class.label, kwh, "kWh", prices[class.id])
		}
	}
	return c
}

// serviceFee returns what Enedis charges for a happening, if anything.
func serviceFee(m meter, h happening, at time.Time) (charge, bool) {
	fee := line{first: at, last: at, quantity: 1, unit: "UNITE"}
	switch {
	case h.nature == "MES":
		fee.id, fee.label, fee.price = "F120B", "Mise en service sur raccordement existant", 1.48
	case h.kva != 0:
		fee.id, fee.label, fee.price = "F180", "Modification de puissance souscrite", 3.57
	}
	return charge{meter: m, kind: "EVNT", nature: "02", caseID: caseID(m, h), lines: []line{fee}}, fee.id != ""
}
