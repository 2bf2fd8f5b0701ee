<?xml version="1.0" encoding="UTF-8"?>
<Index_C2_C3_C4>
<En_Tete_Flux><Identifiant_Flux>R17</Identifiant_Flux><Date_Creation>2025-03-05T05:00:00+01:00</Date_Creation></En_Tete_Flux>
<Corps_PRM><Id_PRM>09900000000001</Id_PRM><Id_Historique>H1</Id_Historique><Type_PRM>Hebergeur</Type_PRM><Num_Sous_Lot>1</Num_Sous_Lot><Date_Sous_Lot>2025-03-01</Date_Sous_Lot><Segment>C4</Segment>
  <Donnees_Releve><Id_PRM>09900000000001</Id_PRM><Type_Programmation_Compteur>5</Type_Programmation_Compteur><Statut_Mesure>ANNULE</Statut_Mesure><Nature_Mesure>REEL</Nature_Mesure><Motif_Releve_Nouveau>FACTURATION</Motif_Releve_Nouveau><Date_Debut_Mesure>2025-02-01</Date_Debut_Mesure><Date_Fin_Mesure>2025-03-01</Date_Fin_Mesure>
    <Donnees_Par_Type_Mesure><Type_Mesure>EA</Type_Mesure><Unite_Mesure>kWh</Unite_Mesure>
      <Index_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Index><Index_Precedent>150</Index_Precedent><Index_Nouveau>190</Index_Nouveau></Index></Index_Par_Classe_Temporelle>
      <Conso_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Quantite_Mesure>40</Quantite_Mesure></Conso_Par_Classe_Temporelle></Donnees_Par_Type_Mesure></Donnees_Releve>
  <Donnees_Releve><Id_PRM>09900000000001</Id_PRM><Type_Programmation_Compteur>5</Type_Programmation_Compteur><Statut_Mesure>RECTIFICATIF</Statut_Mesure><Nature_Mesure>REEL</Nature_Mesure><Motif_Releve_Nouveau>FACTURATION</Motif_Releve_Nouveau><Date_Debut_Mesure>2025-02-01</Date_Debut_Mesure><Date_Fin_Mesure>2025-03-01</Date_Fin_Mesure>
    <Donnees_Par_Type_Mesure><Type_Mesure>EA</Type_Mesure><Unite_Mesure>kWh</Unite_Mesure>
      <Index_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Index><Index_Precedent>150</Index_Precedent><Index_Nouveau>180</Index_Nouveau></Index></Index_Par_Classe_Temporelle>
      <Conso_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Quantite_Mesure>30</Quantite_Mesure></Conso_Par_Classe_Temporelle></Donnees_Par_Type_Mesure></Donnees_Releve></Corps_PRM>
<Corps_PRM><Id_PRM>09900000000002</Id_PRM><Id_Historique>H1</Id_Historique><Type_PRM>Hebergeur</Type_PRM><Num_Sous_Lot>1</Num_Sous_Lot><Date_Sous_Lot>2025-03-01</Date_Sous_Lot><Segment>C4</Segment>
  <Donnees_Releve><Id_PRM>09900000000002</Id_PRM><Type_Programmation_Compteur>5</Type_Programmation_Compteur><Statut_Mesure>ANNULE</Statut_Mesure><Nature_Mesure>REEL</Nature_Mesure><Motif_Releve_Nouveau>FACTURATION</Motif_Releve_Nouveau><Date_Debut_Mesure>2025-01-01</Date_Debut_Mesure><Date_Fin_Mesure>2025-02-01</Date_Fin_Mesure>
    <Donnees_Par_Type_Mesure><Type_Mesure>EA</Type_Mesure><Unite_Mesure>kWh</Unite_Mesure>
      <Index_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Index><Index_Precedent>100</Index_Precedent><Index_Nouveau>150</Index_Nouveau></Index></Index_Par_Classe_Temporelle>
      <Conso_Par_Classe_Temporelle><Classe_Temporelle>HPH</Classe_Temporelle><Quantite_Mesure>50</Quantite_Mesure></Conso_Par_Classe_Temporelle></Donnees_Par_Type_Mesure></Donnees_Releve></Corps_PRM>
</Index_C2_C3_C4>
