package demo

// What Options.Findings plants. Each needs a drop that reaches its meter and
// its day, counted from 0.
const (
	flaggedMeter, flaggedDay = 12, 80  // Enedis doubts the indexes
	fallingMeter, fallingDay = 10, 100 // the indexes lose 60 kWh
	jumpingMeter, jumpingDay = 11, 130 // 300 kWh in a day, on 6 kVA
	silentMeter, silentDay   = 13, 121 // no index from 30 December to 3 January

	lostR151Day = 95 // its archive never arrives

	wrongInvoiceDay   = 152 // January's total exceeds its lines
	wrongInvoiceCents = 1240
)

// tamper moves the dials of the meters that go wrong on day n.
func tamper(m *meter, n int) {
	switch {
	case m.number == fallingMeter && n == fallingDay:
		m.count(step{highSeason: true}, -60_000)
	case m.number == jumpingMeter && n == jumpingDay:
		m.count(step{highSeason: true}, 300_000)
	}
}

func isFlagged(m *meter, n int) bool { return m.number == flaggedMeter && n == flaggedDay }

func isSilent(m *meter, n int) bool {
	return m.number == silentMeter && n >= silentDay-2 && n <= silentDay+2
}
