package linearize_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"flux/internal/catalog"
)

// A seeded portfolio, in which something odd happens every few days.

const portfolioDays = 70

// delivery is a document, and the day on which it comes.
type delivery struct {
	day           int
	name, content string
}

func midnight(day int) time.Time { return time.Date(2025, 3, 1+day, 0, 0, 0, 0, catalog.Paris()) }

type meter struct {
	dice
	pdl              string
	classes          []string
	wh               []int // by class
	total            int
	serial, contract int // no contract is 0
	kva              int
	read             int   // the day of the last R15
	counted          []int // Wh since then, by class
}

type portfolio struct {
	entries    map[string]map[int][]string // by flux and day of delivery
	nextNumber int
}

func (p *portfolio) add(flux string, day int, entry string) {
	if p.entries[flux] == nil {
		p.entries[flux] = map[int][]string{}
	}
	p.entries[flux][day] = append(p.entries[flux][day], entry)
}

func randomPortfolio(seed uint64, meters int) []delivery {
	p := &portfolio{entries: map[string]map[int][]string{}}
	for i := range meters {
		m := &meter{dice: dice{rand.New(rand.NewPCG(seed, uint64(i)))}, pdl: fmt.Sprintf("09%012d", i), kva: 6}
		m.reset([]string{"HP", "HC"}, 5_000_000)
		for day := range portfolioDays {
			p.live(m, day, i%4)
		}
	}
	return p.deliveries()
}

// deliveries makes a document of each flux's entries of a day.
func (p *portfolio) deliveries() []delivery {
	wrappers := map[string]string{
		"R64": `{"header": {"codeFlux": "R64B"}, "mesures": [%s]}`, "R63": `{"header": {"codeFlux": "R63B"}, "mesures": [%s]}`,
		"R151": "<R151><En_Tete_Flux><Unite_Mesure_Index>Wh</Unite_Mesure_Index></En_Tete_Flux>%s</R151>", "C15": "<C15>%s</C15>", "R15": "<R15>%s</R15>",
	}
	var all []delivery
	for flux, days := range p.entries {
		for day, entries := range days {
			separator, extension := "", "xml"
			if flux[1] == '6' {
				separator, extension = ",", "json"
			}
			all = append(all, delivery{day, fmt.Sprintf("%s_%s.%s", flux, midnight(day).Format("20060102")+"060000", extension),
				fmt.Sprintf(wrappers[flux], strings.Join(entries, separator))})
		}
	}
	slices.SortFunc(all, func(a, b delivery) int { return 2*(a.day-b.day) + strings.Compare(a.name, b.name) })
	return all
}

func (m *meter) reset(classes []string, wh int) {
	m.classes, m.wh, m.counted, m.total = classes, slices.Repeat([]int{wh}, len(classes)), make([]int, len(classes)), wh*len(classes)
}

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// rarely returns the value once in n times, and else 0.
func (d dice) rarely(n, value int) int {
	if d.oneIn(n) {
		return value
	}
	return 0
}

// live is one day of a meter. Kind 0 has R64, 1 has R151 too, 2 only R15, and 3 a curve and few indexes.
func (p *portfolio) live(m *meter, day, kind int) {
	late := func() int { return day + m.rarely(12, m.IntN(25)) }
	if kind < 2 && !m.oneIn(8) || kind == 3 && m.oneIn(9) {
		p.add("R64", late(), m.r64(midnight(day).Add(time.Duration(m.rarely(15, m.IntN(9)))*time.Hour), 0))
	}
	if kind < 2 && m.oneIn(20) {
		p.add("R64", day+1+m.IntN(30), m.r64(midnight(day), m.IntN(900))) // a correction
	}
	if kind == 1 && !m.oneIn(10) {
		p.add("R151", late(), m.r151(day))
	}
	if kind == 3 && !m.oneIn(6) {
		p.add("R63", late()+1, m.r63(day))
	}
	if day > m.read && (day%24 == 9 || m.oneIn(40)) {
		p.add("R15", late(), m.r15(day))
	}
	if event := m.event(day, &p.nextNumber); event != "" {
		p.add("C15", late(), event)
	}
	for i := range m.wh {
		used := m.IntN(9000)
		m.wh[i], m.counted[i], m.total = m.wh[i]+used, m.counted[i]+used, m.total+used
	}
}

func (m *meter) r64(at time.Time, more int) string {
	point := func(wh int) string {
		return fmt.Sprintf(`[{"d": "%s", "v": %d, "iv": %d}]`, at.Format(time.DateTime), wh, m.rarely(90, 1))
	}
	var dials []string
	supplier := 0
	for i, class := range m.classes {
		wh := m.wh[i] + more
		if supplier += wh; m.oneIn(80) {
			wh = 0
		}
		dials = append(dials, fmt.Sprintf(`{"idClasseTemporelle": "%s", "valeur": %s}`, class, point(wh)))
	}
	return fmt.Sprintf(`{"idPrm": "%s", "contexte": [{"typeReleve": "AQ", "grandeur": [{"grandeurMetier": "CONS", "grandeurPhysique": "EA", "unite": "Wh",
		"calendrier": [{"idCalendrier": "DI00000%d", "classeTemporelle": [%s]},
		{"idCalendrier": "FC000001", "classeTemporelle": [{"idClasseTemporelle": "BASE", "valeur": %s}]}], "cadranTotalisateur": {"valeur": %s}}]}]}`,
		m.pdl, len(m.classes), strings.Join(dials, ","), point(supplier), point(m.total+more))
}

func (m *meter) dials(values []int, divisor int, rest string) (xml string) {
	for i, class := range m.classes {
		xml += fmt.Sprintf("<Classe_Temporelle_Distributeur><Id_Classe_Temporelle>%s</Id_Classe_Temporelle><Valeur>%d</Valeur>%s</Classe_Temporelle_Distributeur>",
			class, values[i]/divisor, rest)
	}
	return xml
}

func (m *meter) calendar() string {
	return fmt.Sprintf("<Id_Calendrier_Distributeur>DI00000%d</Id_Calendrier_Distributeur>", len(m.classes))
}

func (m *meter) inKWh(values []int, class int) string {
	return m.dials(values, 1000, fmt.Sprintf("<Classe_Mesure>%d</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure>", class))
}

func (m *meter) r151(day int) string {
	return fmt.Sprintf("<PRM><Id_PRM>%s</Id_PRM><Donnees_Releve><Date_Releve>%s</Date_Releve>%s%s<Puissance_Maximale><Valeur>%d</Valeur></Puissance_Maximale></Donnees_Releve></PRM>",
		m.pdl, midnight(day-1).Format(time.DateOnly), m.calendar(), m.dials(m.wh, 1, "<Indice_Vraisemblance>0</Indice_Vraisemblance>"), m.IntN(6000))
}

func (m *meter) r63(day int) string {
	var points []string
	for at := midnight(day); at.Before(midnight(day + 1)); {
		if at = at.Add(30 * time.Minute); !m.oneIn(300) {
			points = append(points, fmt.Sprintf(`{"d": "%s", "v": "%d", "p": "PT30M", "n": "B"}`, at.Format(time.DateTime), 2*m.IntN(450)))
		}
	}
	return fmt.Sprintf(`{"idPrm": "%s", "etapeMetier": "BRUT", "grandeur": [{"grandeurMetier": "CONS", "grandeurPhysique": "PA", "unite": "W", "points": [%s]}]}`,
		m.pdl, strings.Join(points, ","))
}

func (m *meter) r15(day int) string {
	nature, energy := "REEL", slices.Clone(m.counted)
	if m.oneIn(5) {
		nature, energy[0] = "ESTIME", energy[0]+m.IntN(30_000)
	}
	entry := fmt.Sprintf(`<PRM><Id_PRM>%s</Id_PRM><Donnees_Releve><Id_Releve>%d</Id_Releve><Date_Releve>%s</Date_Releve><Date_Releve_Precedent>%s</Date_Releve_Precedent>
		<Statut_Releve>INITIAL</Statut_Releve><Nature_Consommation>%s</Nature_Consommation><Nature_Index>REEL</Nature_Index>%s%s%s</Donnees_Releve></PRM>`,
		m.pdl, day, midnight(day).Format(time.RFC3339), midnight(m.read).Format(time.RFC3339), nature, m.calendar(), m.inKWh(m.wh, 1), m.inKWh(energy, 2))
	m.read, m.counted = day, make([]int, len(m.classes))
	return entry
}

// event returns a move, or a change of power, calendar or meter; on most days, none.
func (m *meter) event(day int, numbers *int) string {
	at := midnight(day).Add([]time.Duration{0, time.Minute, time.Minute, 14 * time.Hour}[m.IntN(4)]).Format(time.RFC3339)
	reading := func(side int) string {
		return fmt.Sprintf("<Donnees_Releve><Code_Qualification>%d</Code_Qualification><Date_Releve>%s</Date_Releve><Nature_Index>REEL</Nature_Index>%s%s</Donnees_Releve>",
			side, at, m.calendar(), m.inKWh(m.wh, 1))
	}
	nature, readings, state, contract := "", reading(1), "EN SERVICE", m.contract
	switch {
	case m.contract == 0 && m.oneIn(3):
		*numbers++
		nature, readings, m.contract, contract = "MES", "", *numbers, *numbers
	case m.contract == 0:
		return ""
	case m.oneIn(50):
		nature, state, m.contract = "RES", "RESILIE", 0
	case m.oneIn(50):
		nature, m.kva = "MCT", m.kva+3
	case m.oneIn(70):
		nature = "MCT"
		m.reset([][]string{{"HP", "HC"}, {"BASE"}}[len(m.classes)-1], m.wh[0])
	case m.oneIn(70):
		nature, m.serial = "CMAT", m.serial+1
		m.reset(m.classes, 0)
	default:
		return ""
	}
	if nature != "RES" {
		readings += reading(2)
	}
	return fmt.Sprintf(`<PRM><Id_PRM>%s</Id_PRM><Evenement_Declencheur><Date_Evenement>%s</Date_Evenement><Nature_Evenement>%s</Nature_Evenement><Releves>%s</Releves></Evenement_Declencheur>
		<Situation_Contractuelle><Etat_Contractuel>%s</Etat_Contractuel><Ref_Situation_Contractuelle>%d</Ref_Situation_Contractuelle><Structure_Tarifaire>
		<Puissance_Souscrite>%d</Puissance_Souscrite><Unite_Puissance_Souscrite>kVA</Unite_Puissance_Souscrite>%s</Structure_Tarifaire></Situation_Contractuelle>
		<Dispositif_De_Comptage><Compteur><Num_Serie>%d</Num_Serie></Compteur></Dispositif_De_Comptage></PRM>`,
		m.pdl, at, nature, readings, state, contract, m.kva, m.calendar(), m.serial)
}
