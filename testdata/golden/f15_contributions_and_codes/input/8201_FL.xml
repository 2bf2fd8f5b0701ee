<?xml version="1.0" encoding="UTF-8"?>
<F15_Detail_Facturation>
<En_Tete_Flux><Identifiant_Flux>F15</Identifiant_Flux><Date_Creation>2025-10-03T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<Rappel_En_Tete><Num_Facture>8201</Num_Facture><Date_Facture>2025-10-03</Date_Facture></Rappel_En_Tete>
<Donnees_Valorisation><Num_Valorisation>1</Num_Valorisation><Type_Facturation>CYCL</Type_Facturation><Donnees_PRM><Id_PRM>09770000000001</Id_PRM></Donnees_PRM>
  <Groupe_Valorise><Nature_EV>04</Nature_EV><Element_Valorise><Id_EV>CSPE</Id_EV><Montant_HT>7.45</Montant_HT></Element_Valorise></Groupe_Valorise>
  <Groupe_Valorise><Nature_EV>01</Nature_EV><Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Montant_HT>27.35</Montant_HT></Element_Valorise></Groupe_Valorise>
  <Groupe_Valorise><Nature_EV>03</Nature_EV><Element_Valorise><Id_EV>DCOUP_PEN</Id_EV><Montant_HT>-4.00</Montant_HT></Element_Valorise></Groupe_Valorise></Donnees_Valorisation>
<Donnees_Valorisation><Num_Valorisation>2</Num_Valorisation><Type_Facturation>ANNUL</Type_Facturation><Donnees_PRM><Id_PRM>09770000000002</Id_PRM></Donnees_PRM><Periode_Ante_Migration>true</Periode_Ante_Migration>
  <Groupe_Valorise><Nature_EV>01</Nature_EV><Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Montant_HT>-9.20</Montant_HT></Element_Valorise></Groupe_Valorise>
  <Groupe_Valorise><Nature_EV>04</Nature_EV><Element_Valorise><Id_EV>CSPE</Id_EV><Montant_HT>-2.10</Montant_HT></Element_Valorise></Groupe_Valorise></Donnees_Valorisation>
</F15_Detail_Facturation>
