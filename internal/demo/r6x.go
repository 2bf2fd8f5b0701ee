package demo

import (
	"encoding/json"
	"slices"
	"time"
)

// The JSON of R64 and R63. Field names are Enedis's.
type (
	r6xDocument[M any] struct {
		Header  r6xHeader `json:"header"`
		Mesures []M       `json:"mesures"`
	}
	r6xHeader struct {
		SiDemandeur      string `json:"siDemandeur"`
		TypeDestinataire string `json:"typeDestinataire"`
		IDDestinataire   string `json:"idDestinataire"`
		CodeFlux         string `json:"codeFlux"`
		IDDemande        string `json:"idDemande"`
		ModePublication  string `json:"modePublication"`
		IDPublication    string `json:"idPublication"`
		Format           string `json:"format"`
	}
	r6xPeriode struct {
		DateDebut string `json:"dateDebut"`
		DateFin   string `json:"dateFin"`
	}
	r6xGrandeur struct {
		Metier       string          `json:"grandeurMetier"`
		Physique     string          `json:"grandeurPhysique"`
		Unite        string          `json:"unite"`
		Calendrier   []r64Calendrier `json:"calendrier,omitempty"`
		Totalisateur *r64Cadran      `json:"cadranTotalisateur,omitempty"`
		Points       []r63Point      `json:"points,omitempty"`
	}

	r64Mesure struct {
		IDPrm    string        `json:"idPrm"`
		Periode  r6xPeriode    `json:"periode"`
		Contexte []r64Contexte `json:"contexte"`
	}
	r64Contexte struct {
		EtapeMetier    string        `json:"etapeMetier"`
		ContexteReleve string        `json:"contexteReleve"`
		TypeReleve     string        `json:"typeReleve"`
		Grandeur       []r6xGrandeur `json:"grandeur"`
	}
	r64Calendrier struct {
		ID      string      `json:"idCalendrier"`
		Libelle string      `json:"libelleCalendrier"`
		Grille  string      `json:"libelleGrille"`
		Classes []r64Cadran `json:"classeTemporelle"`
	}
	r64Cadran struct {
		Classe  string      `json:"idClasseTemporelle,omitempty"`
		Libelle string      `json:"libelleClasseTemporelle,omitempty"`
		Code    string      `json:"codeCadran"`
		Valeur  []r64Valeur `json:"valeur"`
	}
	r64Valeur struct {
		D  string `json:"d"`
		V  int64  `json:"v"`
		IV int    `json:"iv"`
	}

	r63Mesure struct {
		IDPrm       string        `json:"idPrm"`
		EtapeMetier string        `json:"etapeMetier"`
		Periode     r6xPeriode    `json:"periode"`
		ModeCalcul  string        `json:"modeCalcul"`
		Grandeur    []r6xGrandeur `json:"grandeur"`
	}
	r63Point struct {
		V  string `json:"v"`
		D  string `json:"d"`
		P  string `json:"p"`
		N  string `json:"n"`
		IV int    `json:"iv"`
		EC int    `json:"ec"`
	}
)

func (p *press) r64(d *day) []archive {
	bySize := map[bool][]measure{}
	for _, m := range slices.Concat(d.measures, d.corrections) {
		bySize[m.large] = append(bySize[m.large], m)
	}
	return append(recurring(p, d, "R64B", "INDEX", "M0DEMO64", bySize[false], indexesOf), recurring(p, d, "R64A", "INDEX", "M0DEMO6A", bySize[true], indexesOf)...)
}

func (p *press) r63(d *day) []archive {
	var collected []measure
	for _, m := range d.measures {
		if m.curve != nil {
			collected = append(collected, m)
		}
	}
	return recurring(p, d, "R63B", "CdC", "M0DEMO63", collected, func(m measure, window r6xPeriode) r63Mesure {
		power := r6xGrandeur{Metier: "CONS", Physique: "PA", Unite: "W"}
		for i, watts := range m.curve {
			end := d.steps[i].start.Add(stepLength) // a Linky stamps the end of a step, with no offset
			power.Points = append(power.Points, r63Point{V: text(watts), D: end.Format(time.DateTime), P: "PT30M", N: "B"})
		}
		return r63Mesure{m.pdl, "BRUT", window, "MESURE", []r6xGrandeur{power}}
	})
}

// recurring returns the archives of a daily R6x subscription: one per document.
func recurring[M any](p *press, d *day, code, kind, subscription string, measures []measure, describe func(measure, r6xPeriode) M) []archive {
	var archives []archive
	published := d.at(6, 30)
	for chunk := range slices.Chunk(measures, p.PerDocument) {
		stem, sequence := join("ENEDIS", code, "Q", kind, subscription), p.next(code)
		render := func() ([]byte, error) {
			doc := r6xDocument[M]{Header: r6xHeader{"SGE", "ACM", contract, code, subscription, "Q", sequence, "JSON"}}
			for _, m := range chunk {
				doc.Mesures = append(doc.Mesures, describe(m, r6xPeriode{m.end.AddDate(0, 0, -1).Format(time.DateTime), m.end.Format(time.DateTime)}))
			}
			return json.MarshalIndent(doc, "", "  ")
		}
		archives = append(archives, archive{code, join(stem, contract, sequence), published,
			[]member{{join(stem, sequence, published.Format(stampLayout)) + ".json", render}}})
	}
	return archives
}

func indexesOf(m measure, window r6xPeriode) r64Mesure {
	const inconsistent = 1 // a bit of iv
	m.count(step{}, -m.misread)
	values := func(read func(dials) int64) []r64Valeur {
		closing := r64Valeur{D: window.DateFin, V: read(m.dials)}
		if m.flagged {
			closing.IV = inconsistent
		}
		if m.opening != nil {
			return []r64Valeur{{D: window.DateDebut, V: read(*m.opening)}, closing}
		}
		return []r64Valeur{closing}
	}
	drawn := r6xGrandeur{Metier: "CONS", Physique: "EA", Unite: "Wh",
		Calendrier: []r64Calendrier{
			{ID: m.tariff.distributor.id, Libelle: m.tariff.distributor.label, Grille: "Distributeur"},
			{ID: m.tariff.supplier.id, Libelle: m.tariff.supplier.label, Grille: "Fournisseur"},
		},
		Totalisateur: &r64Cadran{Code: "IDX_EAS_T", Valeur: values(func(d dials) int64 { return d.total })},
	}
	eachDial(m.tariff, func(tag string, c class, rank string, read func(dials) int64) {
		grid, code := &drawn.Calendrier[0], "IDX_EAS_D"
		if tag == "Classe_Temporelle" {
			grid, code = &drawn.Calendrier[1], "IDX_EAS_F"
		}
		grid.Classes = append(grid.Classes, r64Cadran{c.id, c.label, code + rank, values(read)})
	})
	quantities := []r6xGrandeur{drawn}
	if m.solar > 0 {
		quantities = append(quantities, r6xGrandeur{Metier: "PROD", Physique: "EA", Unite: "Wh",
			Totalisateur: &r64Cadran{Code: "IDX_EAI_T", Valeur: values(func(d dials) int64 { return d.injected })}})
	}
	return r64Mesure{m.pdl, window, []r64Contexte{{"BRUT", "COL", "AQ", quantities}}}
}
