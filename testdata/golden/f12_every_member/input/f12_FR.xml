<?xml version="1.0" encoding="UTF-8"?>
<Detail_Recapitulatif>
  <En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2026-02-02T05:00:00Z</Date_Creation></En_Tete_Flux>
  <Rappel_En_Tete><Num_Facture>0900</Num_Facture><Date_Facture>2026-02-01</Date_Facture></Rappel_En_Tete>
  <Type_Tarif><Sous_Total_HT>202.00</Sous_Total_HT><Recapitulatif><Code_Recapitulatif>CGEST</Code_Recapitulatif><Sous_Total_HT>17.80</Sous_Total_HT></Recapitulatif></Type_Tarif>
</Detail_Recapitulatif>
