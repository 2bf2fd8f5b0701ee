package demo

import "time"

// A site above 36 kVA has flux of its own: C12 for its contract, R17 for its billed readings and F12 for its invoices.

func largeTariff() *tariff {
	classes := []class{{"HCE", "Heures Creuses Été"}, {"HPE", "Heures Pleines Été"}, {"HCH", "Heures Creuses Hiver"}, {"HPH", "Heures Pleines Hiver"}}
	return &tariff{"BTSUPCU4", calendar{"DI000004", "Quatre classes", classes}, calendar{"FC990004", "Quatre classes", classes}}
}

func (p *press) largeSites(d *day) (archives []archive) {
	add := func(code, root string, published time.Time, body func(*xmlDoc)) {
		stem := join(enedis, code, supplier, contract, p.next(code))
		archives = append(archives, archive{code, stem, published, []member{{stem + "_00001_00001.xml", func() ([]byte, error) {
			return document(root, func(x *xmlDoc) {
				x.header(code, "Points des segments C2 à C4", "1.0.0", enedis, published)
				body(x)
			}), nil
		}}}})
	}
	if len(d.largeEvents) > 0 {
		add("C12", "C12", d.at(5, 20), func(x *xmlDoc) {
			x.in("Contrat", func() {
				for _, e := range d.largeEvents {
					x.in("PRM", func() { x.largeEntry(e) })
				}
			})
		})
	}
	if len(d.largeStatements) > 0 {
		add("R17", "Index_C2_C3_C4", d.at(5, 21), func(x *xmlDoc) {
			for _, s := range d.largeStatements {
				x.in("Corps_PRM", func() { x.largeStatement(s) })
			}
		})
	}
	return append(archives, p.f12(d)...)
}

func (x *xmlDoc) largeEntry(e event) {
	m := e.after
	x.leaves("Identifiant", m.pdl)
	x.in("Type_Evenement", func() {
		x.leaves("Date_Evenement", date(e.at))
		x.in("Situation_Contractuelle", func() {
			x.leaves("Date_Debut", date(e.at))
			x.group("Evenement", "Nature_Evenement", "CFN", "Numero_Affaire", caseID(m, e.happening))
			x.in("Utilisateur_Reseau", func() { x.group("Personne_Morale", "Raison_Sociale", "USINE "+m.reference()) })
			x.in("Option_Tarifaire_TURPE_Souscrite", func() {
				x.group("Option_Tarifaire_TURPE", "Libelle", m.tariff.formula)
				for _, c := range m.tariff.distributor.classes {
					x.group("Classe_Temporelle_TURPE_Souscrite", "Libelle", c.id, "Puissance_Souscrite", text(m.kva))
				}
			})
			x.in("Structure_Fournisseur_Souscrite", func() { x.group("Structure_Fournisseur", "Code", m.tariff.supplier.id) })
		})
	})
}

func (x *xmlDoc) largeStatement(s statement) {
	x.leaves("Id_PRM", s.meter.pdl, "Segment", "C4")
	x.in("Donnees_Releve", func() {
		x.leaves("Id_PRM", s.meter.pdl, "Code_Structure_Fournisseur", s.meter.tariff.supplier.id, "Statut_Mesure", "INITIAL", "Nature_Mesure", "REEL",
			"Date_Debut_Mesure", date(s.from.at), "Date_Fin_Mesure", date(s.to.at), "Nature_Index_Precedents", "REEL", "Nature_Index_Nouveaux", "REEL")
		for _, grid := range []string{"Donnees_Par_Type_Mesure", "Donnees_Par_Type_Mesure_Fournisseur"} { // the two have the same classes
			x.in(grid, func() {
				x.leaves("Type_Mesure", "EA", "Unite_Mesure", "kWh")
				for i, c := range s.meter.tariff.distributor.classes {
					from, to := s.from.distributor[i]/1000, s.to.distributor[i]/1000
					x.in("Index_Par_Classe_Temporelle", func() {
						x.leaves("Classe_Temporelle", c.id)
						x.group("Index", "Index_Precedent", text(from), "Index_Nouveau", text(to))
					})
					x.group("Conso_Par_Classe_Temporelle", "Classe_Temporelle", c.id, "Quantite_Mesure", text(to-from))
				}
			})
		}
	})
}
