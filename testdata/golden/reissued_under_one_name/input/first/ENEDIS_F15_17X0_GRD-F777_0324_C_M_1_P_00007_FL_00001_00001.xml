<?xml version="1.0" encoding="UTF-8"?>
<F15_Detail_Facturation>
<En_Tete_Flux><Identifiant_Flux>F15</Identifiant_Flux><Date_Creation>2025-12-02T04:20:00+01:00</Date_Creation></En_Tete_Flux>
<Rappel_En_Tete><Num_Facture>8301</Num_Facture><Date_Facture>2025-12-02</Date_Facture></Rappel_En_Tete>
<Donnees_Valorisation><Num_Valorisation>1</Num_Valorisation><Type_Facturation>CYCL</Type_Facturation><Donnees_PRM><Id_PRM>09770000000001</Id_PRM></Donnees_PRM>
  <Groupe_Valorise><Nature_EV>01</Nature_EV><Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Montant_HT>21.25</Montant_HT></Element_Valorise></Groupe_Valorise></Donnees_Valorisation>
</F15_Detail_Facturation>
