package demo

import (
	"slices"
	"strings"
)

func (p *press) r151(d *day) []archive {
	const subscription = "900000151"
	small := slices.DeleteFunc(slices.Clone(d.measures), func(m measure) bool { return m.large })
	if len(small) == 0 {
		return nil
	}
	published := d.at(3, 7)
	stem := join("ERDF_R151", supplier, contract, subscription, p.next("R151"), "Q")
	if p.Findings && d.n == lostR151Day {
		return nil
	}
	parts := numbered(stem, small, p.PerDocument, func(measures []measure) []byte {
		return document("R151", func(x *xmlDoc) {
			x.header("R151", "Puissances maximales et index des PRM du segment C5 sur abonnement", "V1", "ERDF", published,
				"Identifiant_Contrat", contract, "Numero_Abonnement", subscription, "Unite_Mesure_Index", "Wh", "Unite_Mesure_Puissance", "VA")
			for _, m := range measures {
				x.in("PRM", func() {
					x.leaves("Id_PRM", m.pdl)
					x.in("Donnees_Releve", func() { x.dailyReading(d, m) })
				})
			}
		})
	})
	// Each part of an R151 travels in an archive of its own, under the same name.
	var archives []archive
	for _, part := range parts {
		stem := strings.TrimSuffix(part.name, ".xml")
		part.name = join(stem, published.Format(stampLayout)) + ".xml"
		archives = append(archives, archive{"R151", stem, published, []member{part}})
	}
	return archives
}

func (x *xmlDoc) dailyReading(d *day, m measure) {
	x.leaves("Date_Releve", date(d.start),
		"Id_Calendrier_Fournisseur", m.tariff.supplier.id, "Libelle_Calendrier_Fournisseur", m.tariff.supplier.label,
		"Id_Calendrier_Distributeur", m.tariff.distributor.id, "Libelle_Calendrier_Distributeur", m.tariff.distributor.label)
	eachDial(m.tariff, func(tag string, c class, rank string, read func(dials) int64) {
		x.group(tag, "Id_Classe_Temporelle", c.id, "Libelle_Classe_Temporelle", c.label, "Rang_Cadran", rank,
			"Valeur", text(read(m.dials)), "Indice_Vraisemblance", either(m.flagged, "1", "0"))
	})
	x.group("Puissance_Maximale", "Valeur", text(m.peak))
}

func (p *press) r15(d *day) []archive {
	if len(d.statements) == 0 {
		return nil
	}
	published, stem := d.at(5, 1), join(enedis, "R15", supplier, contract, region, p.next("R15"))
	return []archive{{"R15", stem, published, numbered(stem, d.statements, p.PerDocument, func(statements []statement) []byte {
		return document("R15", func(x *xmlDoc) {
			x.header("R15", "Index et énergies des PRM des segments C5 et P4", "2.3.2", enedis, published,
				"Nature_Contrat", "GRD-F", "Identifiant_Contrat", contract, "Instance_GRD", region)
			for _, s := range statements {
				x.in("PRM", func() {
					x.leaves("Id_PRM", s.meter.pdl)
					x.in("Donnees_Releve", func() { x.statement(s) })
				})
			}
		})
	})}}
}

func (x *xmlDoc) statement(s statement) {
	nature := either(s.estimated, "ESTIME", "REEL")
	x.leaves("Id_Releve", s.id(), "Date_Releve", instant(s.to.at), "Ref_Situation_Contractuelle", s.meter.reference())
	x.calendars(s.meter.tariff)
	x.leaves("Niveau_Ouverture_Services", "2", "Type_Compteur", "CCB", "Statut_Releve", s.status,
		"Nature_Consommation", nature, "Motif_Releve", s.motive, "Nature_Index", nature,
		"Motif_Rectif", either(s.status == "INITIAL", "", "CORR_IDX"), "Date_Releve_Precedent", instant(s.from.at))
	eachDial(s.meter.tariff, func(tag string, c class, rank string, read func(dials) int64) {
		from, to := read(s.from.dials)/1000, read(s.to.dials)/1000
		x.group(tag, "Id_Classe_Temporelle", c.id, "Libelle_Classe_Temporelle", c.label, "Rang_Cadran", rank,
			"Classe_Mesure", "1", "Unite_Mesure", "kWh", "Sens_Mesure", "0", "Valeur", text(to), "Valeur_Precedent", text(from),
			"Nb_Chiffres_Cadran", "6", "Indicateur_Passage_A_Zero", "0", "Coefficient_Lecture", "1.0", "Num_Serie", s.meter.serial())
		energies := []int64{to - from} // consumed, then of it shared and supplied
		if s.meter.collective {
			energies = append(energies, sharedPart(to-from), to-from-sharedPart(to-from))
		}
		for i, kwh := range energies {
			x.group(tag, "Id_Classe_Temporelle", c.id, "Libelle_Classe_Temporelle", c.label,
				"Classe_Mesure", text(2+i), "Unite_Mesure", "kWh", "Sens_Mesure", "0", "Valeur", text(kwh))
		}
	})
}
