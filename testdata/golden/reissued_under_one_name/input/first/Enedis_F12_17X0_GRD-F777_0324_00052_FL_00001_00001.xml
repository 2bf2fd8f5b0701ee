<?xml version="1.0" encoding="UTF-8"?>
<Detail_Facturation>
<En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2025-12-02T04:20:00+01:00</Date_Creation></En_Tete_Flux>
<Rappel_En_Tete><Num_Facture>7301</Num_Facture><Date_Facture>2025-12-02</Date_Facture></Rappel_En_Tete>
<Sous_Lot><Num_Sous_Lot>1</Num_Sous_Lot><Type_Facturation>CYCL</Type_Facturation><Id_PRM>09770000000003</Id_PRM>
  <Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Code_Recapitulatif>CSV</Code_Recapitulatif><Acheminement><Montant_HT>250.50</Montant_HT></Acheminement></Element_Valorise></Sous_Lot>
</Detail_Facturation>
