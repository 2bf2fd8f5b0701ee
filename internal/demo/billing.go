package demo

import (
	"fmt"
	"math"
	"slices"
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

// billMonth reads the meter on its day, and sends on the 4th the correction
// that an estimate calls for.
func (p *portfolio) billMonth(a *account, d *day) {
	if a.mistaken != nil && d.end.Day() == 4 {
		cancelled, corrected := *a.mistaken, *a.mistaken
		cancelled.status = "ANNULE"
		corrected.status, corrected.to, corrected.estimated = "RECTIFICATIF", a.billed, false
		p.issue(a, d, cancelled)
		p.issue(a, d, corrected)
		a.mistaken = nil
	}
	if d.end.Day() != a.readDay {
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
		p.unbilled = append(p.unbilled, charge{meter: a.meter, kind: "EVNT", nature: "03", at: d.end, lines: []line{
			{id: "DCOUP_PEN", label: "Pénalité pour coupure réseau", first: outage, last: outage, quantity: 1, unit: "UNITE", price: -12, untaxed: true},
		}})
	}
	p.issue(a, d, s)
}

// issue publishes a statement, and bills it: its energy, the days not paid for, and those to come or to give back.
func (p *portfolio) issue(a *account, d *day, s statement) {
	if a.large {
		d.largeStatements = append(d.largeStatements, s)
		return
	}
	d.statements = append(d.statements, s)
	c := charge{meter: s.meter, kind: either(s.motive == "CYCL", "CYCL", "EVNT"), nature: "01", reading: s.id(), at: s.to.at, lines: energyLines(s, 1)}
	switch {
	case s.status == "ANNULE":
		c.kind, c.corrects, c.lines = "ANNUL", s.to.at, energyLines(s, -1)
	case s.status == "RECTIFICATIF":
		c.kind, c.corrects = "RECT", s.to.at
	case s.motive == "CYCL":
		next := s.to.at.AddDate(0, 1, 0)
		c.lines, a.paidUntil = slices.Concat(c.lines, fixedLines(a.meter, a.paidUntil, s.to.at, "U"), fixedLines(a.meter, s.to.at, next, "E")), next
	case s.motive != "CMAT":
		c.lines, a.paidUntil = slices.Concat(c.lines, fixedLines(a.meter, a.paidUntil, s.to.at, "U"), fixedLines(a.meter, s.to.at, a.paidUntil, "R")), s.to.at
	}
	if p.findings {
		misprice(&c, d.n)
	}
	p.unbilled = append(p.unbilled, c)
}

// charge is a block of an invoice: what one meter owes for one reason.
type charge struct {
	meter        meter
	kind, nature string
	caseID       string
	reading      string // the statement that it bills
	at           time.Time
	corrects     time.Time // the date of the invoice that it corrects
	lines        []line
}

type line struct {
	id, label, unit string
	first, last     time.Time // both days are included
	quantity        int64
	price           float64 // euros
	kva             int
	untaxed         bool
}

func (l line) cents() int64 { return int64(math.Round(100 * float64(l.quantity) * l.price)) }

func (c charge) cents() (sum int64) {
	for _, l := range c.lines {
		sum += l.cents()
	}
	return sum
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
	return charge{meter: m, kind: "EVNT", nature: "02", at: at, caseID: caseID(m, h), lines: []line{fee}}, fee.id != ""
}
