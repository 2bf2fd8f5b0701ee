<?xml version="1.0" encoding="UTF-8"?>
<F15_Donnees_Generales>
  <En_Tete_Flux><Identifiant_Flux>F15</Identifiant_Flux><Date_Creation>2026-02-02T05:00:00Z</Date_Creation></En_Tete_Flux>
  <En_Tete_Message><Num_Facture>05</Num_Facture><Date_Facture>2026-02-01</Date_Facture><Type_Facture>C</Type_Facture><Date_Reglement>2026-02-16</Date_Reglement></En_Tete_Message>
  <Fin_Message><Montant_Total_HT>0.00</Montant_Total_HT><Nb_Donnees_Valorisation_Total>0</Nb_Donnees_Valorisation_Total></Fin_Message>
</F15_Donnees_Generales>
