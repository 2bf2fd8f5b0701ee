<?xml version="1.0" encoding="UTF-8"?>
<F15_Detail_Facturation>
<En_Tete_Flux><Identifiant_Flux>F15</Identifiant_Flux><Date_Creation>2025-03-12T04:20:00+01:00</Date_Creation></En_Tete_Flux>
<Rappel_En_Tete><Num_Facture>8401</Num_Facture><Date_Facture>2025-03-12</Date_Facture></Rappel_En_Tete>
<Donnees_Valorisation><Num_Valorisation>1</Num_Valorisation><Type_Facturation>CYCL</Type_Facturation><Donnees_PRM><Id_PRM>0977000000000A</Id_PRM></Donnees_PRM>
  <Groupe_Valorise><Nature_EV>01</Nature_EV><Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Montant_HT>8.50</Montant_HT></Element_Valorise></Groupe_Valorise></Donnees_Valorisation>
<Donnees_Valorisation><Num_Valorisation>2</Num_Valorisation><Type_Facturation>CYCL</Type_Facturation><Donnees_PRM><Id_PRM>09770000000005</Id_PRM></Donnees_PRM>
  <Groupe_Valorise><Nature_EV>01</Nature_EV><Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Montant_HT>6.25</Montant_HT></Element_Valorise></Groupe_Valorise></Donnees_Valorisation>
</F15_Detail_Facturation>
