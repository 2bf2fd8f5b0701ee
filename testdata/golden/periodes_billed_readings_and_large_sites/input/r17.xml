<Index_C2_C3_C4>
<En_Tete_Flux><Identifiant_Flux>R17</Identifiant_Flux><Date_Creation>2026-04-03T05:00:00+02:00</Date_Creation></En_Tete_Flux>
<Corps_PRM><Id_PRM>09550000000004</Id_PRM><Segment>C4</Segment>
  <Donnees_Releve><Id_PRM>09550000000004</Id_PRM><Statut_Mesure>INITIAL</Statut_Mesure><Nature_Mesure>REEL</Nature_Mesure><Date_Debut_Mesure>2026-03-01</Date_Debut_Mesure><Date_Fin_Mesure>2026-04-01</Date_Fin_Mesure>
  <Donnees_Par_Type_Mesure><Type_Mesure>EA</Type_Mesure><Unite_Mesure>kWh</Unite_Mesure>
    <Index_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Index><Index_Precedent>100</Index_Precedent><Index_Nouveau>6300</Index_Nouveau></Index></Index_Par_Classe_Temporelle>
    <Conso_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Quantite_Mesure>6200</Quantite_Mesure></Conso_Par_Classe_Temporelle></Donnees_Par_Type_Mesure></Donnees_Releve></Corps_PRM>
</Index_C2_C3_C4>
