package demo

import (
	"math"
	"strconv"
	"time"
)

// largePrices returns those of BTSUPCU4 on a day. Energy is in the order of largeTariff's classes.
func largePrices(day time.Time) prices {
	if day.Before(newPrices(day.Location())) {
		return prices{217.80, 283.27, 17.61, []float64{1.52, 2.13, 4.21, 6.91}}
	}
	return prices{222.54, 291.88, 18.15, []float64{1.57, 2.19, 4.34, 7.12}}
}

// largeLine is a line of F12, with the code under which the invoice sums it up.
type largeLine struct {
	line
	group string
}

// largeLines bills a statement's days and energy. It runs from a first of the month, so it has one tariff.
func largeLines(s statement) []largeLine {
	p, days := largePrices(s.from.at), daysBetween(s.from.at, s.to.at)
	billed := func(id, label, group string, quantity int64, unit string, price float64) largeLine {
		return largeLine{line{id: id, label: label, first: s.from.at, last: s.to.at.AddDate(0, 0, -1),
			quantity: quantity, unit: unit, price: math.Round(price*1e5) / 1e5}, group}
	}
	lines := []largeLine{
		billed("FCGEECHU", "Gestion, jours échus", "CGEST", days, "c.j", p.management/365),
		billed("FCGUECHU", "Rémunération du fournisseur", "CGCU", days, "c.j", -89.27/365),
		billed("FCCOECHU", "Comptage, jours échus", "CCOMP", days, "p.j", p.metering/365),
		billed("FSOUECHU", "Soutirage, part fixe", "CSF", days*int64(s.meter.kva), "kVA.j", p.power/365),
	}
	for i, c := range s.meter.tariff.distributor.classes {
		if kwh := s.to.distributor[i]/1000 - s.from.distributor[i]/1000; kwh != 0 {
			lines = append(lines, billed("VEAS"+c.id, "Soutirage, "+c.label, "CSV", kwh, "kWh", p.energy[i]/100))
		}
	}
	return lines
}

func (p *press) f12(d *day) []archive {
	if len(d.largeStatements) == 0 {
		return nil
	}
	published, stem := d.at(5, 25), join(enedis, "F12", supplier, contract, region, p.next("F12"))
	header := func(x *xmlDoc, heading string) {
		x.header("F12", "Facture des points C2 à C4", "1.14.0", enedis, published)
		x.group(heading, "Num_Facture", region+d.end.Format("20060102"), "Date_Facture", date(d.end), "Devise", "EUR")
	}
	summary := member{stem + "_FA.xml", func() ([]byte, error) {
		var total int64
		for _, s := range d.largeStatements {
			for _, l := range largeLines(s) {
				total += l.cents()
			}
		}
		return document("Donnees_Generales", func(x *xmlDoc) {
			header(x, "En_Tete_Message")
			x.group("Liste_Detail_Facturation", "Nb_Sous_Lot_Total", text(len(d.largeStatements)))
			x.group("Fin_Message", "Montant_Total_HT", euros(total))
		}), nil
	}}
	details := numbered(stem+"_FL", d.largeStatements, p.PerDocument, func(statements []statement) []byte {
		return document("Detail_Facturation", func(x *xmlDoc) {
			header(x, "Rappel_En_Tete")
			for _, s := range statements {
				x.in("Sous_Lot", func() { x.largeCharge(s) })
			}
		})
	})
	return []archive{{"F12", join(stem, "M", "30"), published, append([]member{summary}, details...)}}
}

func (x *xmlDoc) largeCharge(s statement) {
	x.leaves("Num_Sous_Lot", s.id(), "Type_Facturation", "CYCL", "Id_PRM", s.meter.pdl, "Code_Segmentation_ERDF", "C4",
		"Puissance_Ponderee", text(s.meter.kva), "Tarif_Souscrit", s.meter.tariff.formula)
	for _, l := range largeLines(s) {
		x.in("Element_Valorise", func() {
			x.leaves("Id_EV", l.id, "Libelle_EV", l.label, "Code_Debit_Credit", either(l.price < 0, "Z", "Y"),
				"CSPE_Applicable", "false", "Taux_TVA_Applicable", "20.000", "Code_Recapitulatif", l.group)
			x.group("Acheminement", "Date_Debut", date(l.first), "Date_Fin", date(l.last), "Quantite", text(l.quantity),
				"Unite_Quantite", l.unit, "Prix_Unitaire", strconv.FormatFloat(l.price, 'f', -1, 64), "Montant_HT", euros(l.cents()))
		})
	}
}
