<?xml version="1.0" encoding="UTF-8"?>
<Detail_Facturation_Demat>
  <En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2026-02-02T05:00:00Z</Date_Creation></En_Tete_Flux>
  <Rappel_En_Tete><Num_Facture>0900</Num_Facture><Date_Facture>2026-02-01</Date_Facture></Rappel_En_Tete>
  <Detail_Recapitulatif_Demat>
    <Montant_Total><Montant_Total_HT>212.50</Montant_Total_HT></Montant_Total>
    <Recapitulatif_Demat><Type_Tarif><Acheminement><Element_Valorise_Demat><Id_EV_Demat>GES</Id_EV_Demat><Sous_Total_HT>17.80</Sous_Total_HT></Element_Valorise_Demat></Acheminement></Type_Tarif></Recapitulatif_Demat>
  </Detail_Recapitulatif_Demat>
</Detail_Facturation_Demat>
