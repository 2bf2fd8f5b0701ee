<?xml version="1.0" encoding="UTF-8"?>
<C12>
<En_Tete_Flux><Identifiant_Flux>C12</Identifiant_Flux><Date_Creation>2025-07-22T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<Contrat>
<PRM><Identifiant>09770000000001</Identifiant>
  <Type_Evenement><Administratif>true</Administratif><Date_Evenement>2025-07-21</Date_Evenement>
    <Situation_Contractuelle><Date_Debut>2025-04-07</Date_Debut><Utilisateur_Reseau><Personne_Morale><Raison_Sociale>SCIERIE DU LAC</Raison_Sociale></Personne_Morale></Utilisateur_Reseau><Option_Tarifaire_TURPE_Souscrite><Classe_Temporelle_TURPE_Souscrite><Libelle>HPH</Libelle><Puissance_Souscrite>90</Puissance_Souscrite></Classe_Temporelle_TURPE_Souscrite></Option_Tarifaire_TURPE_Souscrite></Situation_Contractuelle><Dispositif_De_Comptage><Compteur><Numero_De_Serie>M2</Numero_De_Serie></Compteur></Dispositif_De_Comptage></Type_Evenement></PRM>
<PRM><Identifiant>09770000000002</Identifiant>
  <Type_Evenement><Comptage>true</Comptage><Date_Evenement>2025-06-24</Date_Evenement>
    <Situation_Contractuelle><Date_Debut>2025-04-07</Date_Debut><Utilisateur_Reseau><Personne_Morale><Raison_Sociale>SCIERIE</Raison_Sociale></Personne_Morale></Utilisateur_Reseau><Option_Tarifaire_TURPE_Souscrite><Classe_Temporelle_TURPE_Souscrite><Libelle>HPH</Libelle><Puissance_Souscrite>90</Puissance_Souscrite></Classe_Temporelle_TURPE_Souscrite></Option_Tarifaire_TURPE_Souscrite></Situation_Contractuelle><Dispositif_De_Comptage><Compteur><Numero_De_Serie>M3</Numero_De_Serie></Compteur></Dispositif_De_Comptage></Type_Evenement></PRM>
<PRM><Identifiant>09770000000003</Identifiant>
  <Type_Evenement><Administratif>true</Administratif><Date_Evenement>2025-07-15</Date_Evenement>
    <Situation_Contractuelle><Date_Debut>2025-04-07</Date_Debut><Utilisateur_Reseau><Personne_Morale><Raison_Sociale>TANNERIE</Raison_Sociale></Personne_Morale></Utilisateur_Reseau><Option_Tarifaire_TURPE_Souscrite><Classe_Temporelle_TURPE_Souscrite><Libelle>HPH</Libelle><Puissance_Souscrite>90</Puissance_Souscrite></Classe_Temporelle_TURPE_Souscrite></Option_Tarifaire_TURPE_Souscrite></Situation_Contractuelle><Dispositif_De_Comptage><Compteur><Numero_De_Serie>M1</Numero_De_Serie></Compteur></Dispositif_De_Comptage></Type_Evenement></PRM>
<PRM><Identifiant>09770000000004</Identifiant>
  <Type_Evenement><Reseau>true</Reseau><Date_Evenement>2025-07-21</Date_Evenement>
    <Situation_Contractuelle><Date_Debut>2025-04-07</Date_Debut><Utilisateur_Reseau><Personne_Morale><Raison_Sociale>SCIERIE</Raison_Sociale></Personne_Morale></Utilisateur_Reseau><Option_Tarifaire_TURPE_Souscrite><Classe_Temporelle_TURPE_Souscrite><Libelle>HPH</Libelle><Puissance_Souscrite>90</Puissance_Souscrite></Classe_Temporelle_TURPE_Souscrite></Option_Tarifaire_TURPE_Souscrite></Situation_Contractuelle><Dispositif_De_Comptage><Compteur><Numero_De_Serie>M1</Numero_De_Serie></Compteur></Dispositif_De_Comptage></Type_Evenement></PRM>
<PRM><Identifiant>09770000000005</Identifiant>
  <Type_Evenement><Contractuel>true</Contractuel><Date_Evenement>2025-07-18</Date_Evenement>
    <Situation_Contractuelle><Date_Debut>2025-07-18</Date_Debut><Evenement><Nature_Evenement>RESX</Nature_Evenement></Evenement><Utilisateur_Reseau><Personne_Morale><Raison_Sociale>SCIERIE</Raison_Sociale></Personne_Morale></Utilisateur_Reseau><Option_Tarifaire_TURPE_Souscrite><Classe_Temporelle_TURPE_Souscrite><Libelle>HPH</Libelle><Puissance_Souscrite>108</Puissance_Souscrite></Classe_Temporelle_TURPE_Souscrite></Option_Tarifaire_TURPE_Souscrite></Situation_Contractuelle><Dispositif_De_Comptage><Compteur><Numero_De_Serie>M1</Numero_De_Serie></Compteur></Dispositif_De_Comptage></Type_Evenement></PRM>
</Contrat>
</C12>
