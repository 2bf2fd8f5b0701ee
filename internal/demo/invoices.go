package demo

import (
	"strconv"
	"strings"
	"time"
)

func (p *press) f15(d *day) []archive {
	if len(d.invoice) == 0 {
		return nil
	}
	published, stem := d.at(5, 11), join(enedis, "F15", supplier, contract, region, "C_M_1_P", p.next("F15"))
	header := func(x *xmlDoc) {
		x.header("F15", "Donnees de facturation des PRM", "4.0.4", enedis, published, "Identifiant_Contrat", contract, "Instance_GRD", region)
	}
	var excess int64
	if p.Findings && d.n == wrongInvoiceDay {
		excess = wrongInvoiceCents
	}
	summary := member{stem + "_FA.xml", func() ([]byte, error) {
		return document("F15_Donnees_Generales", func(x *xmlDoc) {
			header(x)
			x.in("En_Tete_Message", func() { x.invoiceHeading(d) })
			x.in("Fin_Message", func() { x.invoiceTotals(d.invoice, excess) })
		}), nil
	}}
	details := numbered(stem+"_FL", d.invoice, p.PerDocument, func(charges []charge) []byte {
		return document("F15_Detail_Facturation", func(x *xmlDoc) {
			header(x)
			x.group("Rappel_En_Tete", "Num_Facture", invoiceNumber(d.end), "Date_Facture", date(d.end), "Devise", "EUR")
			for _, c := range charges {
				x.in("Donnees_Valorisation", func() { x.charge(c) })
			}
		})
	})
	return []archive{{"F15", stem, published, append([]member{summary}, details...)}}
}

func invoiceNumber(issued time.Time) string { return region + issued.Format("200601") + "001" }

func euros(cents int64) string { return strconv.FormatFloat(float64(cents)/100, 'f', 2, 64) }

func (x *xmlDoc) invoiceHeading(d *day) {
	x.leaves("Num_Facture", invoiceNumber(d.end), "Affectation", "9999999999999999999", "Date_Facture", date(d.end),
		"Type_Facture", "C", "Type_Facture_DGFIP", "380", "Devise", "EUR", "Code_Mode_Reglement", "P",
		"Date_Reglement", date(d.end.AddDate(0, 0, 15)), "Delai_Reglement", "15", "Frequence_Facturation", "M",
		"Type_Client", "1", "Dematerialisation", "P", "Date_Debut_Facture", date(d.end.AddDate(0, -1, 0)),
		"Date_Fin_Facture", date(d.start), "Categorisation_Facture", "S1")
	party := func(tag, name string, before, after []string) {
		x.in(tag, func() {
			x.leaves(before...)
			x.leaves("Ligne_Adresse_1", name, "Ligne_Adresse_4", "1 PLACE DE LA DEMONSTRATION",
				"Ligne_Adresse_6_CodePostal", "99000", "Ligne_Adresse_6_Localite", "VILLEFICTIVE", "Ligne_Adresse_7", "FR")
			x.leaves(after...)
		})
	}
	party("Donnees_GRD_Legales", "DISTRIBUTEUR", nil,
		[]string{"SIREN", "999999991", "SIRET", "99999999100001", "Code_TVA", "FR99999999991", "Registre_Commerce", "VILLEFICTIVE", "Capital", "1000000"})
	party("Donnees_Payeur", "FOURNISSEUR", nil, nil)
	party("Donnees_Client", "FOURNISSEUR", []string{"Date_Effet_Contrat", "2026-03-01"}, []string{"Code_TVA", "FR99999999992"})
}

func (x *xmlDoc) invoiceTotals(charges []charge, excess int64) {
	total, taxed := excess, excess
	for _, c := range charges {
		for _, l := range c.lines {
			total += l.cents()
			if !l.untaxed {
				taxed += l.cents()
			}
		}
	}
	vat := (taxed*20 + 50) / 100
	x.leaves("Montant_Total_HT", euros(total), "Montant_Total_Lignes_Facture", euros(total), "Montant_Total_Remises", "0.00",
		"Montant_Total_HTVA", euros(total), "Montant_Total_TVA", euros(vat), "Montant_Total_TTC", euros(total+vat),
		"Nb_Donnees_Valorisation_Total", text(len(charges)))
}

func (x *xmlDoc) charge(c charge) {
	last := c.at.Format("06010215")
	x.leaves("Num_Valorisation", last+c.meter.reference()+c.nature+c.kind[:1], "Type_Facturation", c.kind,
		"Total_Valorise_HT", euros(c.cents()), "Id_Affaire", c.caseID, "Periode_Ante_Migration", "0")
	x.group("Donnees_PRM", "Id_PRM", c.meter.pdl, "Code_Commune", "99001", "Code_Departement", "99",
		"Ref_Situation_Contractuelle", c.meter.reference(), "Type_Compteur", "CCB")
	x.in("Groupe_Valorise", func() {
		x.leaves("Nature_EV", c.nature)
		for _, l := range c.lines {
			x.group("Element_Valorise", "Id_EV", l.id, "Libelle_EV", l.label, "Date_Debut", date(l.first), "Date_Fin", date(l.last),
				"Quantite", text(l.quantity), "Unite_Quantite", l.unit, "Prix_Unitaire", strconv.FormatFloat(l.price, 'f', -1, 64),
				"Montant_HT", euros(l.cents()), "Taux_TVA_Applicable", either(l.untaxed, "", "20.00"),
				"Type_TVA_Applicable", either(l.untaxed, "NS", "TVA"), "Code_Type_TVA_Applicable", either(l.untaxed, "O", "S"),
				"Date_TVA_Applicable", date(l.last), "Categorie", either(strings.HasPrefix(l.id, "ASCGCU"), "Remise", "SERVICE"),
				"Formule_Tarifaire_Acheminement", either(l.kva > 0, c.meter.tariff.formula, ""), "Puissance_Souscrite", either(l.kva > 0, text(l.kva), ""))
		}
	})
	if !c.corrects.IsZero() {
		x.group("Facture_Origine", "Origine_Facture", invoiceNumber(c.corrects), "Date_Origine_Facture", date(c.corrects))
	}
	if c.reading != "" {
		x.group("Releve", "Id_Releve", c.reading)
	}
}
