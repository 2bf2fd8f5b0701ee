<?xml version="1.0" encoding="UTF-8"?>
<C12>
<En_Tete_Flux><Identifiant_Flux>C12</Identifiant_Flux><Date_Creation>2025-12-02T04:20:00+01:00</Date_Creation></En_Tete_Flux>
<Contrat>
<PRM><Identifiant>09770000000003</Identifiant>
  <Type_Evenement><Contractuel>true</Contractuel><Date_Evenement>2025-12-01</Date_Evenement>
    <Situation_Contractuelle><Date_Debut>2025-12-01</Date_Debut><Evenement><Nature_Evenement>MES</Nature_Evenement></Evenement><Option_Tarifaire_TURPE_Souscrite><Classe_Temporelle_TURPE_Souscrite><Libelle>HPH</Libelle><Puissance_Souscrite>84</Puissance_Souscrite></Classe_Temporelle_TURPE_Souscrite></Option_Tarifaire_TURPE_Souscrite></Situation_Contractuelle></Type_Evenement></PRM>
</Contrat>
</C12>
