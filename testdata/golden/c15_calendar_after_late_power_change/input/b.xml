<?xml version="1.0" encoding="UTF-8"?>
<C15>
<En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2025-06-13T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000001</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-12T00:01:00+02:00</Date_Evenement><Nature_Evenement>MCF</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>A1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>6</Puissance_Souscrite><Id_Calendrier>FC000020</Id_Calendrier></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09770000000002</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-12T00:01:00+02:00</Date_Evenement><Nature_Evenement>PHC</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>B1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>6</Puissance_Souscrite><Plages_Heures_Creuses><Plage_Heures_Creuses><Libelle_Plage_Heures_Creuses>HC (2H00-7H00;13H00-16H00)</Libelle_Plage_Heures_Creuses><Periode>SAISON_BASSE</Periode></Plage_Heures_Creuses></Plages_Heures_Creuses></Structure_Tarifaire></Situation_Contractuelle></PRM>
</C15>
