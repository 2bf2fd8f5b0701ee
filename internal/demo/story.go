package demo

// cast is the number of roles. A larger portfolio repeats them, on other days.
const cast = 30

// Roles that play out in readings and invoices rather than in events.
const (
	overestimated = 5  // its first monthly reading is too high, then corrected
	compensated   = 7  // is paid a penalty for an outage in the first month
	readOn17th    = 14 // sends no daily index, like the next
	readOn24th    = 15
	selfConsumer  = 16 // shares the production of its neighbours
	largeSite     = 20
)

// A happening is something in a contract's life, named by its C15 code.
type happening struct {
	day    int
	nature string
	kva    int     // the new power, if it changes
	tariff *tariff // the new tariff, if it changes
}

// story returns what happens to a meter, starting with its entry. One of each
// kind falls to the first eight meters within five weeks, for small drops.
func story(number int) []happening {
	shift := number / cast * 11 % 150
	entry := happening{nature: "CFNE"}
	switch role := number % cast; {
	case role == 2 || role == 18:
		return []happening{entry, {day: 6*role + shift, nature: "MCT", kva: 9}}
	case role == 3:
		return []happening{entry, {day: 20 + shift, nature: "RES"}, {day: 26 + shift, nature: "MES"}}
	case role == 4:
		return []happening{entry, {day: 15 + shift, nature: "CMAT"}}
	case role == 6 || role == 19:
		return []happening{entry, {day: 8*role - 15 + shift, nature: "CFNS"}}
	case role == 7:
		entry.day = 8
	case role == 17:
		return []happening{entry, {day: 70 + shift, nature: "MCT", tariff: seasonalTariff()}}
	case role >= 22:
		entry.day = 19*(role-21) + shift/10
	}
	return []happening{entry}
}

// step returns the half hour at which it takes effect: contracts change at
// midnight, and a technician comes mid-morning.
func (h happening) step() int {
	if h.nature == "CMAT" {
		return 20
	}
	return 0
}

func (h happening) enters() bool { return h.nature == "CFNE" || h.nature == "MES" }
func (h happening) leaves() bool { return h.nature == "CFNS" || h.nature == "RES" }

// roughStory is ten years of changes of power, meter and occupant.
func roughStory(number int) []happening {
	story := []happening{{nature: "CFNE"}}
	for day := 10 + number%42; day < 3650; day += 42 {
		switch (number + len(story)) % 4 {
		case 0:
			story = append(story, happening{day: day, nature: "CMAT"})
		case 1:
			story = append(story, happening{day: day, nature: "RES"}, happening{day: day + 3, nature: "MES"})
		default:
			story = append(story, happening{day: day, nature: "MCT", kva: 18 + 6*(len(story)%3)})
		}
	}
	return story
}
