<?xml version="1.0" encoding="UTF-8"?>
<C15>
<En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2025-12-09T04:20:00+01:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000001</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2025-12-01T00:01:00+01:00</Date_Evenement><Nature_Evenement>MES</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>A1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
</C15>
