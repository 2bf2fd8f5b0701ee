package demo

import (
	"fmt"
	"time"
)

// day is all that Enedis has to tell about one day, the next morning.
type day struct {
	n           int
	start, end  time.Time
	steps       []step
	measures    []measure
	corrections []measure // of earlier days
	events      []event
	requests    []request
	statements  []statement

	largeEvents     []event
	largeStatements []statement

	invoice []charge // on a month's last day only
}

// at returns a time of the morning after.
func (d *day) at(hour, minute int) time.Time {
	return time.Date(d.end.Year(), d.end.Month(), d.end.Day(), hour, minute, 0, 0, d.end.Location())
}

// measure is what a meter reports at the end of a day.
type measure struct {
	meter
	opening *dials  // at the day's start, on a contract's first day
	peak    int64   // VA
	curve   []int64 // W for each step, if it is collected
	flagged bool
	end     time.Time // of the day measured
	misread int64     // Wh that R64 lacks on the first dial
}

// event is a happening, with the meter on each side of it.
type event struct {
	happening
	at            time.Time
	before, after meter
}

// request is the supplier's case for a happening, still open or closed.
type request struct {
	happening
	meter  meter
	effect time.Time
	closed bool
}

// requestLead is how many days ahead the supplier files a request.
const requestLead = 4

func caseID(m meter, h happening) string { return fmt.Sprintf("D%05X%02X", m.number, h.day%256) }

// portfolio is the state that carries from one day to the next.
type portfolio struct {
	findings bool
	rough    bool
	start    time.Time
	accounts []account
	unbilled []charge
}

type account struct {
	meter
	story     []happening
	billed    mark       // where the next statement starts
	paidUntil time.Time  // the fixed part
	mistaken  *statement // awaits its correction
	misread   *measure   // likewise
}

func newPortfolio(opts Options, start time.Time) *portfolio {
	p := &portfolio{findings: opts.Findings, rough: opts.Rough, start: start}
	for number := range opts.Meters {
		a := account{meter: newMeter(number), story: story(number)}
		if opts.Rough && !a.large {
			a.story = roughStory(number)
		}
		p.accounts = append(p.accounts, a)
	}
	return p
}

// live runs every meter through day n. Days are lived in order.
func (p *portfolio) live(n int) *day {
	d := &day{n: n, start: p.start.AddDate(0, 0, n), end: p.start.AddDate(0, 0, n+1)}
	d.steps = stepsOf(n, d.start)
	for i := range p.accounts {
		a := &p.accounts[i]
		m := p.measure(a, d)
		if !a.supplied {
			continue
		}
		if p.findings {
			a.misreport(&m, d)
		}
		isLost := p.rough && noise(a.number, n, -2) < 0.1 || p.findings && isSilent(&a.meter, n)
		if !a.offline && !isLost {
			d.measures = append(d.measures, m)
		}
		p.billMonth(a, d)
	}
	if d.end.Day() == 1 {
		d.invoice, p.unbilled = p.unbilled, nil
	}
	return d
}

func (p *portfolio) measure(a *account, d *day) measure {
	var m measure
	var today *happening
	for i, h := range a.story {
		if h.day == d.n {
			today = &a.story[i]
		}
		// The supplier asks for neither a new device nor a customer's departure.
		if asked := h.nature != "CMAT" && h.nature != "CFNS" && !a.large; asked && (h.day == d.n || h.day == d.n+requestLead) {
			d.requests = append(d.requests, request{h, a.meter, p.start.AddDate(0, 0, h.day), h.day == d.n})
		}
	}
	for i, s := range d.steps {
		if today != nil && today.step() == i {
			p.apply(a, d, *today, s.start)
			if today.enters() {
				m.opening = new(a.dials)
			}
		}
		watts := a.draw(s, noise(a.number, d.n, i))
		m.peak = max(m.peak, watts)
		if a.hasCurve() {
			m.curve = append(m.curve, watts)
		}
	}
	if p.findings {
		tamper(&a.meter, d.n)
		m.flagged = isFlagged(&a.meter, d.n)
	}
	// A kettle or an oven lifts the instant's peak above any half hour's mean.
	m.peak = min(m.peak+int64(600+1400*noise(a.number, d.n, -1)), 1000*int64(a.kva))
	m.meter, m.end = a.meter, d.end
	return m
}

func (p *portfolio) apply(a *account, d *day, h happening, at time.Time) {
	before := a.meter
	if !h.enters() && at.After(a.billed.at) {
		p.issue(a, d, a.statement(at, h.nature))
	} else if !h.enters() && h.nature != "CMAT" && !a.large { // it has just been read, and has paid in advance
		p.unbilled = append(p.unbilled, charge{meter: a.meter, kind: "EVNT", nature: "01", at: at, lines: fixedLines(a.meter, at, a.paidUntil, "R")})
		a.paidUntil = at
	}
	switch {
	case h.enters():
		a.supplied, a.since, a.paidUntil = true, at, at
		a.holders++
	case h.leaves():
		a.supplied = false
	case h.nature == "CMAT":
		a.dials = dials{}
		a.devices++
	case h.tariff != nil:
		a.tariff = h.tariff
	default:
		a.kva = h.kva
	}
	a.billed = mark{at, a.dials}
	if fee, due := serviceFee(a.meter, h, at); due {
		p.unbilled = append(p.unbilled, fee)
	}
	if e := (event{h, at, before, a.meter}); a.large {
		d.largeEvents = append(d.largeEvents, e)
	} else {
		d.events = append(d.events, e)
	}
}
