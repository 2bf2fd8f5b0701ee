<?xml version="1.0" encoding="UTF-8"?>
<C15>
  <En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2026-01-03T05:00:00Z</Date_Creation></En_Tete_Flux>
  <PRM>
    <Id_PRM>09000000000001</Id_PRM>
    <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2026-01-02T00:01:00+01:00</Date_Evenement><Nature_Evenement>MES</Nature_Evenement></Evenement_Declencheur>
    <Situation_Contractuelle>
      <Etat_Contractuel>EN SERVICE</Etat_Contractuel>
      <Ref_Situation_Contractuelle>R1</Ref_Situation_Contractuelle>
      <Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire>
    </Situation_Contractuelle>
  </PRM>
</C15>
