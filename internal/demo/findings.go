package demo

import "time"

// What Options.Findings plants. Each needs a drop that reaches its meter and
// its day, counted from 0.
const (
	flaggedMeter, flaggedDay = 12, 80  // Enedis doubts the indexes
	fallingMeter, fallingDay = 10, 100 // the indexes lose 60 kWh
	jumpingMeter, jumpingDay = 11, 130 // 300 kWh in a day, on 6 kVA
	silentMeter, silentDay   = 13, 121 // no index from 29 June to 3 July

	mispricedMeter, mispricedDay = 8, 184 // in September
	misreadMeter, misreadDay     = 9, 244 // the index that closes October

	lostR151Day = 95 // its archive never arrives

	wrongInvoiceDay   = 152 // July's total exceeds its lines
	wrongInvoiceCents = 1240
)

// tamper moves the dials of the meters that go wrong on day n.
func tamper(m *meter, n int) {
	switch {
	case m.number == fallingMeter && n == fallingDay:
		m.count(step{}, -60_000)
	case m.number == jumpingMeter && n == jumpingDay:
		m.count(step{}, 300_000)
	}
}

func isFlagged(m *meter, n int) bool { return m.number == flaggedMeter && n == flaggedDay }

func isSilent(m *meter, n int) bool {
	return m.number == silentMeter && n >= silentDay-2 && n <= silentDay+2
}

// misprice bills a summer class at the price of winter.
func misprice(c *charge, n int) {
	for i, l := range c.lines {
		if c.meter.number == mispricedMeter && n >= mispricedDay && n < mispricedDay+30 && l.id == "ASSVCU4-0036-2" {
			c.lines[i].price = 0.0772
		}
	}
}

// misreport has R64 give a wrong index at the end of a month, and correct it three days later.
func (a *account) misreport(m *measure, d *day) {
	switch {
	case a.number == misreadMeter && d.n == misreadDay:
		a.misread, m.misread = new(*m), 2400
	case a.number == misreadMeter && d.n == misreadDay+3:
		d.corrections = append(d.corrections, *a.misread)
	}
}

// Stage is a part of the demo: what lands before a day, and the months that are then closed.
type Stage struct {
	Until  time.Time // zero for all that is left
	Closes []time.Time
}

// Stages closes September before two meters are read, and again once they are. October is closed
// without them, and a correction then comes.
func Stages() []Stage {
	september, october := start().AddDate(0, 6, 0), start().AddDate(0, 7, 0)
	return []Stage{
		{Until: october.AddDate(0, 0, 1), Closes: []time.Time{september}},
		{Until: start().AddDate(0, 0, misreadDay+2), Closes: []time.Time{september, october}},
		{},
	}
}
