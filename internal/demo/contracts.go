package demo

import (
	"fmt"
	"time"
)

func (p *press) c15(d *day) []archive {
	if len(d.events) == 0 {
		return nil
	}
	published, stem := d.at(5, 10), join(enedis, "C15", supplier, contract, region, p.next("C15"))
	return []archive{{"C15", stem, published, numbered(stem, d.events, p.PerDocument, func(events []event) []byte {
		return document("C15", func(x *xmlDoc) {
			x.header("C15", "Description de la situation contractuelle des PRM du segment C5", "5.2.0", enedis, published, "Instance_GRD", region)
			x.group("Contrat", "Identifiant", contract, "Nature_Contrat", "GRD-F", "Code_EIC_Fournisseur", supplier, "Code_EIC_Responsable_Equilibre", supplier)
			for _, e := range events {
				x.in("PRM", func() { x.event(e) })
			}
		})
	})}}
}

func (x *xmlDoc) event(e event) {
	m, technical := e.after, e.nature == "CMAT"
	x.leaves("Id_PRM", m.pdl, "Segment_Clientele", "C5", "Jour_Fixe_Releve", text(m.readDay), "Periodicite_Releve", "1",
		"Niveau_Ouverture_Services", either(m.offline, "1", "2"), "Refus_Pose_AMM", "0", "Autoproducteur", either(m.solar > 0, "1", "0"),
		"Autoconsommation_Collective", either(m.collective, "0", ""))
	x.in("Evenement_Declencheur", func() {
		x.leaves("Type_Evenement", either(technical, "TECHNIQUE", "CONTRAT"), "Date_Evenement", instant(e.at),
			"Nature_Evenement", e.nature, "Id_Affaire", caseID(m, e.happening))
		x.in("Releves", func() {
			if !e.enters() {
				x.eventReading("1", e.at, e.before)
			}
			if !e.leaves() {
				x.eventReading("2", e.at, e.after)
			}
		})
	})
	x.group("Adresse_Installation", "Num_Rue", text(1+m.number%120), "Rue", "RUE DE LA DEMONSTRATION",
		"Code_Postal", "99000", "Code_Commune", "99001", "Libelle_Commune", "VILLEFICTIVE")
	x.in("Situation_Contractuelle", func() { x.situation(e) })
	x.group("Alimentation", "Domaine_De_Tension", "BT", "Etat_Alimentation", "ALIM",
		"Date_Debut_Etat_Alimentation", "2019-03-12", "Mode_Alimentation", either(m.business, "TRI", "MONO"))
	x.in("Dispositif_De_Comptage", func() {
		x.group("Compteur", "Type", "CCB", "Tension_Fonctionnement", either(m.business, "230_400V", "230V"), "Num_Serie", m.serial())
	})
}

func (x *xmlDoc) eventReading(side string, at time.Time, m meter) {
	x.in("Donnees_Releve", func() {
		x.leaves("Code_Qualification", side, "Date_Releve", instant(at))
		x.calendars(m.tariff)
		x.leaves("Nature_Index", "REEL")
		eachDial(m.tariff, func(tag string, c class, rank string, read func(dials) int64) {
			x.group(tag, "Id_Classe_Temporelle", c.id, "Libelle_Classe_Temporelle", c.label, "Rang_Cadran", rank,
				"Classe_Mesure", "1", "Unite_Mesure", "kWh", "Sens_Mesure", "0", "Valeur", text(read(m.dials)/1000),
				"Nb_Chiffres_Cadran", "6", "Indicateur_Passage_A_Zero", "0", "Coefficient_Lecture", "1.0")
		})
	})
}

func (x *xmlDoc) situation(e event) {
	m := e.after
	x.leaves("Etat_Contractuel", either(e.leaves(), "RESILIE", "EN SERVICE"), "Ref_Situation_Contractuelle", m.reference(),
		"Date_Mise_En_Service", date(m.since), "Date_Resiliation", either(e.leaves(), instant(e.at), ""),
		"Num_Sequence", either(e.nature == "MCT", "2", "1"), "Date_Debut_Num_Sequence", either(e.nature == "MCT", date(e.at), date(m.since)))
	x.in("Structure_Tarifaire", func() {
		x.leaves("Formule_Tarifaire_Acheminement", m.tariff.formula, "Puissance_Souscrite", text(m.kva)+".0", "Unite_Puissance_Souscrite", "kVA")
		x.calendars(m.tariff)
	})
	x.in("Titulaire_Contrat", func() {
		x.leaves("Categorie", either(m.business, "PRO", "RES"))
		if m.business {
			x.group("Personne_Morale", "Raison_Sociale", "ATELIER "+m.reference(), "Activite", "4711B")
		} else {
			x.group("Personne_Physique", "Nom", "CLIENT "+m.reference())
		}
		x.group("Coordonnees_Contact", "Telephone1_Num", "0199000000")
	})
}

// x12 comes every day, even with no case to tell of.
func (p *press) x12(d *day) []archive {
	published, stem := d.at(9, 17), join("ENEDIS_X12", supplier, p.next("X12"))
	render := func() ([]byte, error) {
		return document("affaires", func(x *xmlDoc) {
			x.group("enteteFlux", "idFlux", "X12", "libelle", "Suivi des affaires initiées par le fournisseur", "versionXsd", "2.0.0",
				"idEmetteur", enedis, "idDestinataire", supplier, "dateCreation", published.Format("2006-01-02T15:04:05"))
			x.leaves("nbAffaires", text(len(d.requests)))
			for _, r := range d.requests {
				x.in(fmt.Sprintf("affaire id=%q", caseID(r.meter, r.happening)), func() { x.request(r) })
			}
		}), nil
	}
	return []archive{{"X12", stem, published, []member{{stem + "_00001_00001.xml", render}}}}
}

func (x *xmlDoc) request(r request) {
	coded := func(name, code, label string) { x.group(fmt.Sprintf("%s code=%q", name, code), "libelle", label) }
	milestone := func(number int, at time.Time, code, label string) {
		x.in("jalon", func() {
			x.leaves("num", text(number), "dateHeure", at.Format("2006-01-02T15:04:05.000-07:00"), "affaireDateEffet", r.effect.Format("2006-01-02-07:00"))
			coded("affaireEtat", code, label)
		})
	}
	x.in("donneesGenerales", func() {
		coded("statut", either(r.closed, "TERMN", "COURS"), either(r.closed, "Terminé", "En cours"))
		x.in("jalons", func() {
			filed := r.effect.AddDate(0, 0, -requestLead).Add(10 * time.Hour)
			milestone(1, filed, "DMTR", "Demande transmise")
			milestone(2, filed.Add(7*time.Second), "DMREC", "Demande recevable")
			if r.closed {
				milestone(3, r.effect.Add(7*time.Hour), "CPRE", "Close, prestation réalisée")
			}
		})
		x.group("donneesPoint", "id", r.meter.pdl)
		x.leaves("segment", "C5")
	})
	object := map[string][2]string{
		"CFNE": {"CFN", "Changement de fournisseur"}, "MES": {"MES", "Mise en service"},
		"RES": {"RES", "Résiliation"}, "MCT": {"MCT", "Modification contractuelle"},
	}[r.nature]
	x.in("demande", func() {
		x.in("donneesGenerales", func() {
			coded("objet", object[0], object[1])
			x.leaves("pointId", r.meter.pdl)
		})
	})
}
