<?xml version="1.0" encoding="UTF-8"?>
<C15>
<En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2025-07-02T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000001</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-05-26T10:00:00+02:00</Date_Evenement><Nature_Evenement>COU</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>A1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>LIMI</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-05-26</Date_Debut_Etat_Alimentation><Motif_Limitation_Puissance>IMPA</Motif_Limitation_Puissance><Puissance_Limitation>2.2</Puissance_Limitation></Alimentation></PRM>
</C15>
