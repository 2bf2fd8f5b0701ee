<?xml version="1.0" encoding="UTF-8"?>
<C15>
  <En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2026-01-21T05:00:00Z</Date_Creation></En_Tete_Flux>
  <PRM>
    <Id_PRM>09000000000001</Id_PRM>
    <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2026-01-20T00:01:00+01:00</Date_Evenement><Nature_Evenement>RES</Nature_Evenement></Evenement_Declencheur>
    <Situation_Contractuelle>
      <Etat_Contractuel>RESILIE</Etat_Contractuel>
      <Ref_Situation_Contractuelle>R1</Ref_Situation_Contractuelle>
      <Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire>
    </Situation_Contractuelle>
  </PRM>
</C15>
