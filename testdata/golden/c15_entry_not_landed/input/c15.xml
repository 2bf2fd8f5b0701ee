<?xml version="1.0" encoding="UTF-8"?>
<C15>
<En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2026-04-15T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000001</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2026-04-14T00:01:00+02:00</Date_Evenement><Nature_Evenement>MDPRM</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>A1</Ref_Situation_Contractuelle><Date_Mise_En_Service>2023-08-21</Date_Mise_En_Service><Num_Sequence>1</Num_Sequence><Date_Debut_Num_Sequence>2023-08-21</Date_Debut_Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09770000000002</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2026-04-13T00:01:00+02:00</Date_Evenement><Nature_Evenement>MCT</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>B1</Ref_Situation_Contractuelle><Date_Mise_En_Service>2024-12-02</Date_Mise_En_Service><Num_Sequence>2</Num_Sequence><Date_Debut_Num_Sequence>2026-04-13</Date_Debut_Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>12</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09770000000003</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2026-04-14T00:01:00+02:00</Date_Evenement><Nature_Evenement>CFNS</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>C1</Ref_Situation_Contractuelle><Date_Mise_En_Service>2025-07-07</Date_Mise_En_Service><Date_Resiliation>2026-04-14T00:01:00+02:00</Date_Resiliation><Num_Sequence>1</Num_Sequence><Date_Debut_Num_Sequence>2025-07-07</Date_Debut_Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>3</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09770000000004</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2026-04-14T00:01:00+02:00</Date_Evenement><Nature_Evenement>MDPRM</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>D1</Ref_Situation_Contractuelle><Date_Mise_En_Service>2022-01-10</Date_Mise_En_Service><Num_Sequence>3</Num_Sequence><Date_Debut_Num_Sequence>2025-02-18</Date_Debut_Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>15</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09770000000005</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2025-10-06T00:01:00+02:00</Date_Evenement><Nature_Evenement>MES</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>E1</Ref_Situation_Contractuelle><Date_Mise_En_Service>2025-10-06</Date_Mise_En_Service><Num_Sequence>1</Num_Sequence><Date_Debut_Num_Sequence>2025-10-06</Date_Debut_Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09770000000005</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>TECHNIQUE</Type_Evenement><Date_Evenement>2026-04-14T00:01:00+02:00</Date_Evenement><Nature_Evenement>MDPRM</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>E2</Ref_Situation_Contractuelle><Date_Mise_En_Service>2026-02-09</Date_Mise_En_Service><Num_Sequence>1</Num_Sequence><Date_Debut_Num_Sequence>2026-02-09</Date_Debut_Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>18</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
</C15>
