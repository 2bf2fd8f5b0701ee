<?xml version="1.0" encoding="UTF-8"?>
<C15>
<En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2025-07-01T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000001</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-16T09:30:00+02:00</Date_Evenement><Nature_Evenement>COU</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>A1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>COUP</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-06-16</Date_Debut_Etat_Alimentation><Motif_Coupure>IMPA</Motif_Coupure></Alimentation></PRM>
<PRM><Id_PRM>09770000000001</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-20T17:05:00+02:00</Date_Evenement><Nature_Evenement>RET</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>A1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>ALIM</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-06-20</Date_Debut_Etat_Alimentation></Alimentation></PRM>
<PRM><Id_PRM>09770000000002</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-05-12T11:00:00+02:00</Date_Evenement><Nature_Evenement>COU</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>B1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>COUP</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-05-12</Date_Debut_Etat_Alimentation><Motif_Coupure>SECU</Motif_Coupure></Alimentation></PRM>
<PRM><Id_PRM>09770000000002</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-03T00:01:00+02:00</Date_Evenement><Nature_Evenement>MDPRM</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>B1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>COUP</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-05-12</Date_Debut_Etat_Alimentation><Motif_Coupure>SECU</Motif_Coupure></Alimentation></PRM>
<PRM><Id_PRM>09770000000003</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-05-13T08:00:00+02:00</Date_Evenement><Nature_Evenement>COU</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>C1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>LIMI</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-05-13</Date_Debut_Etat_Alimentation><Motif_Limitation_Puissance>IMPA</Motif_Limitation_Puissance><Puissance_Limitation>3</Puissance_Limitation></Alimentation></PRM>
<PRM><Id_PRM>09770000000003</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-10T08:00:00+02:00</Date_Evenement><Nature_Evenement>COU</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>C1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>LIMI</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-06-10</Date_Debut_Etat_Alimentation><Motif_Limitation_Puissance>IMPA</Motif_Limitation_Puissance><Puissance_Limitation>1.1</Puissance_Limitation></Alimentation></PRM>
<PRM><Id_PRM>09770000000004</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-05T16:00:00+02:00</Date_Evenement><Nature_Evenement>RET</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>D1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>ALIM</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-06-05</Date_Debut_Etat_Alimentation></Alimentation></PRM>
<PRM><Id_PRM>09770000000004</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2025-06-05T09:00:00+02:00</Date_Evenement><Nature_Evenement>COU</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>D1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>COUP</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-06-05</Date_Debut_Etat_Alimentation><Motif_Coupure>IMPA</Motif_Coupure></Alimentation></PRM>
<PRM><Id_PRM>09770000000005</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2025-06-30T00:01:00+02:00</Date_Evenement><Nature_Evenement>RES</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>E1</Ref_Situation_Contractuelle><Date_Resiliation>2025-06-30T00:01:00+02:00</Date_Resiliation><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>COUP</Etat_Alimentation><Date_Debut_Etat_Alimentation>2025-06-30</Date_Debut_Etat_Alimentation><Motif_Coupure>RESI</Motif_Coupure></Alimentation></PRM>
</C15>
