<?xml version="1.0" encoding="UTF-8"?>
<C15>
<En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2025-06-17T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000001</Id_PRM>
  <Evenement_Declencheur><Type_Evenement>CONTRAT</Type_Evenement><Date_Evenement>2025-06-12T00:01:00+02:00</Date_Evenement><Nature_Evenement>MDACT</Nature_Evenement><Id_Affaire>K22</Id_Affaire></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>A1</Ref_Situation_Contractuelle><Num_Sequence>1</Num_Sequence><Structure_Tarifaire><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire><Titulaire_Contrat><Personne_Morale><Raison_Sociale>NOUVEAU</Raison_Sociale></Personne_Morale></Titulaire_Contrat></Situation_Contractuelle>
  <Alimentation><Etat_Alimentation>ALIM</Etat_Alimentation></Alimentation></PRM>
</C15>
