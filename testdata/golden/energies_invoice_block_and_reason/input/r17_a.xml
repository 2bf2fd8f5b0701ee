<?xml version="1.0" encoding="UTF-8"?>
<Index_C2_C3_C4>
<En_Tete_Flux><Identifiant_Flux>R17</Identifiant_Flux><Date_Creation>2025-07-03T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<Corps_PRM><Id_PRM>09770000000001</Id_PRM><Num_Sous_Lot>000618</Num_Sous_Lot>
  <Donnees_Releve><Id_PRM>09770000000001</Id_PRM><Tarif_Souscrit>BTSUPCU4</Tarif_Souscrit><Statut_Mesure>RECTIFICATIF</Statut_Mesure><Nature_Mesure>REEL</Nature_Mesure><Motif_Rectif>ANOMALIE_COMPTAGE</Motif_Rectif><Date_Debut_Mesure>2025-05-01</Date_Debut_Mesure><Date_Fin_Mesure>2025-06-01</Date_Fin_Mesure>
  <Donnees_Par_Type_Mesure><Type_Mesure>EA</Type_Mesure><Unite_Mesure>kWh</Unite_Mesure><Conso_Par_Classe_Temporelle><Classe_Temporelle>HPE</Classe_Temporelle><Quantite_Mesure>7900</Quantite_Mesure></Conso_Par_Classe_Temporelle></Donnees_Par_Type_Mesure></Donnees_Releve></Corps_PRM>
<Corps_PRM><Id_PRM>09770000000001</Id_PRM><Num_Sous_Lot>000617</Num_Sous_Lot>
  <Donnees_Releve><Id_PRM>09770000000001</Id_PRM><Tarif_Souscrit>BTSUPCU4</Tarif_Souscrit><Statut_Mesure>ANNULE</Statut_Mesure><Nature_Mesure>REEL</Nature_Mesure><Motif_Rectif>ANOMALIE_COMPTAGE</Motif_Rectif><Date_Debut_Mesure>2025-05-01</Date_Debut_Mesure><Date_Fin_Mesure>2025-06-01</Date_Fin_Mesure>
  <Donnees_Par_Type_Mesure><Type_Mesure>EA</Type_Mesure><Unite_Mesure>kWh</Unite_Mesure><Conso_Par_Classe_Temporelle><Classe_Temporelle>HPE</Classe_Temporelle><Quantite_Mesure>8400</Quantite_Mesure></Conso_Par_Classe_Temporelle></Donnees_Par_Type_Mesure></Donnees_Releve></Corps_PRM>
<Corps_PRM><Id_PRM>09770000000001</Id_PRM><Num_Sous_Lot>000619</Num_Sous_Lot>
  <Donnees_Releve><Id_PRM>09770000000001</Id_PRM><Tarif_Souscrit>BTSUPLU4</Tarif_Souscrit><Statut_Mesure>INITIAL</Statut_Mesure><Nature_Mesure>REEL</Nature_Mesure><Date_Debut_Mesure>2025-06-01</Date_Debut_Mesure><Date_Fin_Mesure>2025-07-01</Date_Fin_Mesure>
  <Donnees_Par_Type_Mesure><Type_Mesure>EA</Type_Mesure><Unite_Mesure>kWh</Unite_Mesure><Conso_Par_Classe_Temporelle><Classe_Temporelle>HPE</Classe_Temporelle><Quantite_Mesure>6100</Quantite_Mesure></Conso_Par_Classe_Temporelle></Donnees_Par_Type_Mesure></Donnees_Releve></Corps_PRM>
</Index_C2_C3_C4>
