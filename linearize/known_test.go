package linearize_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"flux/internal/store"
	"flux/linearize"
)

// A seeded portfolio whose true consumption is known, on both grids. Its readings are now and then missing or wrong.

// knownGrid is a calendar's dials. They keep their ranks, and their indexes, when the calendar changes.
type knownGrid struct {
	name, calendar string
	classes        []string
	wh             [2]int
}

type knownMeter struct {
	dice
	pdl              string
	grids            [2]knownGrid // the distributor's, then the supplier's
	serial, contract int
	isSupplied       bool
	kva              int
	wasWrong         bool
}

func knownPortfolio(seed uint64, meters int) (deliveries []delivery, truth []string) {
	p := &portfolio{entries: map[string]map[int][]string{}}
	for i := range meters {
		m := &knownMeter{dice: dice{rand.New(rand.NewPCG(seed, uint64(i)))}, pdl: fmt.Sprintf("09%012d", i), kva: 6, grids: [2]knownGrid{
			{"distributeur", "DI000002", []string{"HC", "HP"}, [2]int{4_000_321, 9_000_654}},
			{"fournisseur", "FC000001", []string{"HC", "HP"}, [2]int{6_000_987, 7_000_123}},
		}}
		for day := range portfolioDays {
			m.report(p, day, i%2 == 1)
			if event := m.event(day); event != "" {
				p.add("C15", day+m.rarely(5, 9), event)
			}
			truth = append(truth, m.consume(day)...)
		}
	}
	return p.deliveries(), truth
}

// consume returns a row for each grid and class.
func (m *knownMeter) consume(day int) (rows []string) {
	used := 3000 + m.IntN(20_000)
	for g := range m.grids {
		grid, first := &m.grids[g], used
		if len(grid.classes) > 1 {
			first = m.IntN(used)
		}
		for rank, wh := range []int{first, used - first}[:len(grid.classes)] {
			grid.wh[rank] += wh
			rows = append(rows, fmt.Sprintf("('%s', %s, '%s', '%s', %d)", m.pdl, store.Date(midnight(day)), grid.name, grid.classes[rank], wh))
		}
	}
	return rows
}

// report sends the midnight's indexes, or not. One grid may be wrong: flagged, or fallen to zero without a word.
func (m *knownMeter) report(p *portfolio, day int, hasR151 bool) {
	sent, flags := m.grids, [2]int{}
	if hasR151 && !m.oneIn(6) {
		p.add("R151", day, m.r151(day))
	}
	switch g := m.IntN(2); {
	case m.oneIn(8):
		return
	case m.oneIn(15):
		sent[g].wh[0], flags[g], m.wasWrong = sent[g].wh[0]+5000+m.IntN(40_000), 1, true
	case m.oneIn(20) && !m.wasWrong && day > 3 && sent[g].wh[0] > 1_000_000:
		sent[g].wh[0], m.wasWrong = 0, true
	default:
		m.wasWrong = false
	}
	var calendars []string
	for g, grid := range sent {
		var dials []string
		for rank, class := range grid.classes {
			dials = append(dials, fmt.Sprintf(`{"idClasseTemporelle": "%s", "codeCadran": "IDX_EAS_%c%d", "valeur": [{"d": "%s", "v": %d, "iv": %d}]}`,
				class, "DF"[g], rank+1, midnight(day).Format(time.DateTime), grid.wh[rank], flags[g]))
		}
		calendars = append(calendars, fmt.Sprintf(`{"idCalendrier": "%s", "classeTemporelle": [%s]}`, grid.calendar, strings.Join(dials, ",")))
	}
	p.add("R64", day+m.rarely(12, 6), fmt.Sprintf(`{"idPrm": "%s", "contexte": [{"typeReleve": "AQ", "grandeur": [
		{"grandeurMetier": "CONS", "grandeurPhysique": "EA", "unite": "Wh", "calendrier": [%s]}]}]}`, m.pdl, strings.Join(calendars, ",")))
}

func (m *knownMeter) dials(divisor int, isNamed bool, rest string) (xml string) {
	for g, grid := range m.grids {
		element := []string{"Classe_Temporelle_Distributeur", "Classe_Temporelle"}[g]
		for rank, class := range grid.classes {
			if g == 1 && !isNamed {
				class = "INCONNU"
			}
			xml += fmt.Sprintf("<%s><Id_Classe_Temporelle>%s</Id_Classe_Temporelle><Rang_Cadran>%d</Rang_Cadran><Valeur>%d</Valeur>%s</%[1]s>",
				element, class, rank+1, grid.wh[rank]/divisor, rest)
		}
	}
	return xml
}

func (m *knownMeter) calendars(supplierElement string) string {
	return fmt.Sprintf("<Id_Calendrier_Distributeur>%s</Id_Calendrier_Distributeur><%s>%s</%[2]s>", m.grids[0].calendar, supplierElement, m.grids[1].calendar)
}

func (m *knownMeter) r151(day int) string {
	return fmt.Sprintf("<PRM><Id_PRM>%s</Id_PRM><Donnees_Releve><Date_Releve>%s</Date_Releve>%s%s</Donnees_Releve></PRM>",
		m.pdl, midnight(day-1).Format(time.DateOnly), m.calendars("Id_Calendrier_Fournisseur"), m.dials(1, m.oneIn(2), ""))
}

// event returns a move, or a change of power, offer or meter; on most days, none.
func (m *knownMeter) event(day int) string {
	at := midnight(day).Add(time.Minute).Format(time.RFC3339)
	reading := func(side int) string {
		return fmt.Sprintf("<Donnees_Releve><Code_Qualification>%d</Code_Qualification><Date_Releve>%s</Date_Releve><Nature_Index>REEL</Nature_Index>%s%s</Donnees_Releve>",
			side, at, m.calendars("Id_Calendrier"), m.dials(1000, true, "<Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure>"))
	}
	nature, readings, state, supplier := "MCT", reading(1), "EN SERVICE", &m.grids[1]
	switch {
	case !m.isSupplied && m.oneIn(3):
		nature, readings, m.isSupplied, m.contract = "MES", "", true, m.contract+1
	case !m.isSupplied:
		return ""
	case m.oneIn(50):
		nature, state, m.isSupplied = "RES", "RESILIE", false
	case m.oneIn(50):
		m.kva += 3
	case m.oneIn(30):
		supplier.calendar, supplier.classes = fmt.Sprintf("FC%06d", day+2), [][]string{{"HC", "HP"}, {"BASE"}}[m.IntN(2)]
	case m.oneIn(70):
		nature, m.serial, m.grids[0].wh, supplier.wh = "CMAT", m.serial+1, [2]int{}, [2]int{}
	default:
		return ""
	}
	if nature != "RES" {
		readings += reading(2)
	}
	return fmt.Sprintf(`<PRM><Id_PRM>%s</Id_PRM>
		<Evenement_Declencheur><Date_Evenement>%s</Date_Evenement><Nature_Evenement>%s</Nature_Evenement><Releves>%s</Releves></Evenement_Declencheur>
		<Situation_Contractuelle><Etat_Contractuel>%s</Etat_Contractuel><Ref_Situation_Contractuelle>%d</Ref_Situation_Contractuelle><Structure_Tarifaire>
		<Formule_Tarifaire_Acheminement>BTINFMUDT</Formule_Tarifaire_Acheminement>
		<Puissance_Souscrite>%d</Puissance_Souscrite><Unite_Puissance_Souscrite>kVA</Unite_Puissance_Souscrite>%s</Structure_Tarifaire></Situation_Contractuelle>
		<Dispositif_De_Comptage><Compteur><Num_Serie>%d</Num_Serie></Compteur></Dispositif_De_Comptage></PRM>`,
		m.pdl, at, nature, readings, state, m.contract, m.kva, m.calendars("Id_Calendrier"), m.serial)
}

func TestWhatIsReelIsWhatWasConsumed(t *testing.T) {
	forSeeds(t, func(b bench, seed uint64) {
		deliveries, truth := knownPortfolio(seed, 50)
		b.landAll(deliveries)
		b.must(b.run(linearize.Options{Select: []string{"periodes", "periodes_par_classe"}}).Err())
		b.must(store.Exec(b.Context(), b.db, "create table memory.truth as from (values "+strings.Join(truth, ",")+") as t(pdl, jour, grille, classe_temporelle, wh)"))

		// Each end may be in whole kWh.
		b.expect(`
			with consumed as (
				select pdl, jour_debut, grille, classe_temporelle, sum(wh) as wh
				from periodes join memory.truth using (pdl)
				where jour >= jour_debut and jour < jour_fin
				group by all
			)
			select pdl, jour_debut, grille, classe_temporelle, energie_wh, wh
			from periodes_par_classe left join consumed using (pdl, jour_debut, grille, classe_temporelle)
			where qualite = 'réel' and abs(energie_wh - coalesce(wh, 0)) >= 1000`)
		b.expect(`
			select pdl, jour_debut, billed_wh, sum(wh)
			from periodes
			left join (
				select pdl, jour_debut, grille as grille_facturee, sum(energie_wh) as billed_wh from periodes_par_classe group by all
			) using (pdl, jour_debut, grille_facturee)
			join memory.truth using (pdl)
			where motif is null and qualite = 'réel' and grille = 'fournisseur' and jour >= jour_debut and jour < jour_fin
			group by all
			having (abs(billed_wh - sum(wh)) < 2000) is not true`)
		// May is not over. In the other months, doubting everything would not do.
		b.expect("select count(*) > 100, avg((motif is null and qualite = 'réel')::integer) > 0.7 from periodes where mois < '2025-05-01'", "true true")
	})
}
