package report

// french translates each text that is given to say.
var french = map[string]string{
	// Every page.
	"No measure covers these days.":    "Aucune mesure ne couvre ces jours.",
	"No measure has landed yet":        "Aucune mesure n'a encore été reçue",
	"The first %s of %s. For all: %s.": "Les %s premières lignes sur %s. Pour tout voir : %s.",
	"%s: %s":                           "%s : %s",
	"%s, %s: %s":                       "%s, %s : %s",
	"%s, %s: %s kWh":                   "%s, %s : %s kWh",
	"Month":                            "Mois",
	"From":                             "Du",
	"To":                               "Au",
	"To (excluded)":                    "Au (exclu)",
	"Contract":                         "Contrat",
	"Detail":                           "Détail",
	"Quality":                          "Qualité",
	"Year before, kWh":                 "Un an avant, kWh",
	"Load curve":                       "Courbe de charge",
	"consumption":                      "consommation",
	"production":                       "production",
	"Not shown: %s. For all: %s.":      "Non affichées : %s. Pour tout voir : %s.",

	"Made from Enedis's data. Point at a bar for its figures.": "" +
		"Établi à partir des données d'Enedis. Survolez une barre pour lire sa valeur.",
	"From %s (included) to %s (excluded), in Paris time": "" +
		"Du %s (inclus) au %s (exclu), heure de Paris",
	"Mean power over each half hour, from %s to %s inclusive.": "" +
		"Puissance moyenne par demi-heure, du %s au %s inclus.",
	"What needs a person, the newest of each type first.": "" +
		"Ce qui demande une intervention, par type, du plus récent au plus ancien.",

	// A meter or a contract.
	"Meter %s":                          "Point de livraison %s",
	"Your electricity consumption":      "Votre consommation d'électricité",
	"From %s to %s inclusive":           "Du %s au %s inclus",
	"Delivery point %s":                 "Point de livraison %s",
	"Contract %s":                       "Contrat %s",
	"Consumption":                       "Consommation",
	"Daily consumption":                 "Consommation par jour",
	"no measure":                        "pas de mesure",
	"%s: no measure":                    "%s : pas de mesure",
	"Days with no measure":              "Jours sans mesure",
	"Month by month":                    "Mois par mois",
	"%s, days %s to %s":                 "%s, du %s au %s",
	"Consumption, kWh":                  "Consommation, kWh",
	"Peak":                              "Puissance maximale",
	"Reached on":                        "Atteinte le",
	"Subscribed power":                  "Puissance souscrite",
	"subscribed power":                  "puissance souscrite",
	"above the subscribed power":        "au-delà de la puissance souscrite",
	"Daily peaks":                       "Puissance maximale par jour",
	"daily peak":                        "maximum du jour",
	"The highest power drawn each day.": "La plus forte puissance appelée chaque jour.",
	"Highest peak, %s":                  "Puissance maximale, le %s",
	"Meter readings":                    "Relevés du compteur",
	"Readings within the periods":       "Relevés en cours de période",
	"Time class":                        "Plage horaire",
	"Opening index":                     "Ancien index",
	"Closing index":                     "Nouvel index",
	"Read on":                           "Relevé le",
	"Consumed":                          "Consommé",
	"Supplied":                          "Fourni",
	"History of the contract":           "Historique du contrat",
	"The newest first.":                 "Du plus récent au plus ancien.",
	"Event":                             "Événement",
	"Network tariff":                    "Tarif d'acheminement",
	"Meter number":                      "Numéro du compteur",
	"Older events are left out.":        "Les événements plus anciens sont omis.",

	"By time class. Where readings are more than a day apart, each day has its share.": "" +
		"Par plage horaire. Entre deux relevés espacés de plusieurs jours, chaque jour reçoit sa part.",
	"In kWh, for each whole billing period.": "" +
		"En kWh, pour chaque période de facturation entière.",
	"In kWh. A billing period that lacks an index has its share of the energy between these readings.": "" +
		"En kWh. Une période de facturation sans index reçoit sa part de l'énergie comptée entre ces relevés.",
	"What is not supplied comes from the collective self-consumption.": "" +
		"Ce qui n'est pas fourni provient de l'autoconsommation collective.",

	// The portfolio's consumption.
	"Portfolio":                            "Portefeuille",
	"Used since %s":                        "Consommé depuis le %s",
	"Monthly consumption":                  "Consommation par mois",
	"the year before":                      "un an avant",
	"a meter has no measure":               "un compteur est sans mesure",
	"%s, meters with no measure: %s":       "%s, compteurs sans mesure : %s",
	"Meters by consumption (%s)":           "Compteurs classés par consommation (%s)",
	"From %s (included) to %s (excluded).": "Du %s (inclus) au %s (exclu).",
	"On the year before, like for like":    "Sur un an, à périmètre égal",
	"Rank":                                 "Rang",
	"Town":                                 "Commune",
	"Share":                                "Part",
	"Change":                               "Évolution",
	"Months compared":                      "Mois comparés",
	"Meters supplied":                      "Points fournis",
	"Meters on %s":                         "Points fournis le %s",

	"The year before may not have the same meters.": "" +
		"L'année précédente peut ne pas avoir les mêmes compteurs.",
	"All meters, by the quality of their month.": "" +
		"Tous les compteurs, selon la qualité de leur mois.",
	"The change is over the months that both years measure whole.": "" +
		"L'évolution porte sur les mois entièrement mesurés les deux années.",
	"It adds up the meters that have one (%s), and covers %s of the energy consumed on those days.": "" +
		"Elle additionne les compteurs qui en ont une (%s), et couvre %s de l'énergie consommée ces jours-là.",
	"Meters under contract at the end of each day.": "" +
		"Points de livraison sous contrat à la fin de chaque jour.",

	// Its billing.
	"Periods ready":                   "Périodes prêtes",
	"Periods ready, %s":               "Périodes prêtes, %s",
	"%s of %s":                        "%s sur %s",
	"Network, %s":                     "Acheminement, %s",
	"CTA, %s":                         "CTA, %s",
	"Excise, %s":                      "Accise, %s",
	"%s, in part":                     "%s, en partie",
	"not known":                       "inconnu",
	"Contracts changed since closing": "Contrats modifiés depuis la clôture",
	"Not ready to bill in %s":         "Pas encore facturable en %s",
	"Network and taxes":               "Acheminement et taxes",
	"Network, fixed":                  "Acheminement, part fixe",
	"Network, variable":               "Acheminement, part variable",
	"Excise":                          "Accise",
	"Periods not fully priced":        "Périodes chiffrées en partie",
	"Enedis's invoices":               "Factures d'Enedis",
	"Invoice differences":             "Écarts de facture",
	"Invoice":                         "Facture",
	"Declared":                        "Total déclaré",
	"Total less lines":                "Total moins lignes",
	"Network":                         "Acheminement",
	"not checked":                     "non vérifié",
	"Network lines that differ":       "Lignes d'acheminement en écart",
	"The largest first. For all: %s.": "Les plus grands écarts d'abord. Pour tout voir : %s.",
	"Check":                           "Contrôle",
	"Expected":                        "Attendu",
	"Billed":                          "Facturé",

	"In euros before VAT, as the periods stand today, ready or not. An amount that is not known is left out.": "" +
		"En euros hors TVA, sur les périodes en l'état, prêtes ou non. Un montant inconnu n'est pas compté.",
	"In euros before VAT, those that differ first. The last two columns are what Enedis may have billed too much: its total less its lines, and its network lines less what is due.": "" +
		"En euros hors TVA, les écarts d'abord. Les deux dernières colonnes sont ce qu'Enedis a pu facturer en trop : son total moins ses lignes, et ses lignes d'acheminement moins ce qui est dû.",

	// Its deliveries.
	"Deliveries":             "Livraisons",
	"Archives rejected":      "Archives rejetées",
	"Archives missing":       "Archives manquantes",
	"Numbers not landed":     "Numéros non reçus",
	"After":                  "Après le",
	"Before":                 "Avant le",
	"landed":                 "reçu",
	"rejected":               "rejeté",
	"overdue":                "en retard",
	"missing number":         "numéro manquant",
	"%s landed":              "archives reçues : %s",
	"%s rejected, %s landed": "archives rejetées : %s, reçues : %s",
	"%s has not landed":      "%s n'a pas été reçu",
	"nothing since %s":       "rien depuis le %s",

	"A cell per flux and day of publication. Overdue means that a regular flux has been silent for longer than its rhythm.": "" +
		"Une case par flux et par jour de publication. Un flux régulier est en retard s'il se tait plus longtemps que son rythme.",
}

var frenchMonths = [12]struct{ long, short string }{
	{"janvier", "janv."}, {"février", "févr."}, {"mars", "mars"}, {"avril", "avr."}, {"mai", "mai"}, {"juin", "juin"},
	{"juillet", "juil."}, {"août", "août"}, {"septembre", "sept."}, {"octobre", "oct."}, {"novembre", "nov."}, {"décembre", "déc."},
}
