<?xml version="1.0" encoding="UTF-8"?>
<F15_Donnees_Generales>
<En_Tete_Flux><Identifiant_Flux>F15</Identifiant_Flux><Date_Creation>2025-10-03T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<En_Tete_Message><Num_Facture>8204</Num_Facture><Date_Facture>2025-10-03</Date_Facture><Type_Facture>C</Type_Facture></En_Tete_Message>
<Fin_Message><Montant_Total_HT>11.00</Montant_Total_HT><Montant_Total_Contributions>2.60</Montant_Total_Contributions><Montant_Total_TVA>2.72</Montant_Total_TVA><Montant_Total_TTC>16.32</Montant_Total_TTC><Nb_Donnees_Valorisation_Total>1</Nb_Donnees_Valorisation_Total></Fin_Message>
</F15_Donnees_Generales>
