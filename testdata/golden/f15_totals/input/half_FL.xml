<?xml version="1.0" encoding="UTF-8"?>
<F15_Detail_Facturation>
  <En_Tete_Flux><Identifiant_Flux>F15</Identifiant_Flux><Date_Creation>2026-02-02T05:00:00Z</Date_Creation></En_Tete_Flux>
  <Rappel_En_Tete><Num_Facture>04</Num_Facture><Date_Facture>2026-02-01</Date_Facture></Rappel_En_Tete>
  <Donnees_Valorisation>
    <Num_Valorisation>V2</Num_Valorisation>
    <Type_Facturation>CYCL</Type_Facturation>
    <Donnees_PRM><Id_PRM>99000000000002</Id_PRM></Donnees_PRM>
    <Groupe_Valorise>
      <Nature_EV>01</Nature_EV>
      <Element_Valorise><Id_EV>CG</Id_EV><Date_Debut>2026-01-01</Date_Debut><Date_Fin>2026-01-31</Date_Fin><Montant_HT>4.00</Montant_HT><Taux_TVA_Applicable>20.00</Taux_TVA_Applicable></Element_Valorise>
    </Groupe_Valorise>
  </Donnees_Valorisation>
</F15_Detail_Facturation>
