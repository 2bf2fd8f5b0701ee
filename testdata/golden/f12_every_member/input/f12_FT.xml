<?xml version="1.0" encoding="UTF-8"?>
<Detail_Taxes>
  <En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2026-02-02T05:00:00Z</Date_Creation></En_Tete_Flux>
  <Rappel_En_Tete><Num_Facture>0900</Num_Facture><Date_Facture>2026-02-01</Date_Facture></Rappel_En_Tete>
  <Autres_Taxes><Type_Taxe>CTA</Type_Taxe><Sous_Total>4.00</Sous_Total><Detail><Montant_HT>4.00</Montant_HT></Detail></Autres_Taxes>
</Detail_Taxes>
