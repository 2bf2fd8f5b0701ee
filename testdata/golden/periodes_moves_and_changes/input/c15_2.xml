<C15>
<En_Tete_Flux><Identifiant_Flux>C15</Identifiant_Flux><Date_Creation>2026-04-02T05:00:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09550000000001</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-10T00:00:00+01:00</Date_Evenement><Nature_Evenement>RES</Nature_Evenement><Releves>
   <Donnees_Releve><Code_Qualification>1</Code_Qualification><Date_Releve>2026-03-10T00:00:00+01:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>190</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></Releves></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>A</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000001</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-20T00:01:00+01:00</Date_Evenement><Nature_Evenement>MES</Nature_Evenement><Releves>
   <Donnees_Releve><Code_Qualification>2</Code_Qualification><Date_Releve>2026-03-20T00:01:00+01:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>195</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></Releves></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>B</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000001</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-04-01T00:01:00+02:00</Date_Evenement><Nature_Evenement>CFNS</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>B</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000002</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-29T14:00:00+02:00</Date_Evenement><Nature_Evenement>RES</Nature_Evenement><Releves>
   <Donnees_Releve><Code_Qualification>1</Code_Qualification><Date_Releve>2026-03-29T14:00:00+02:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>286</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></Releves></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>C</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000002</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-29T14:01:00+02:00</Date_Evenement><Nature_Evenement>MES</Nature_Evenement><Releves>
   <Donnees_Releve><Code_Qualification>2</Code_Qualification><Date_Releve>2026-03-29T14:01:00+02:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>286</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></Releves></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>D</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000003</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-10T00:01:00+01:00</Date_Evenement><Nature_Evenement>MCT</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>E</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000003</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-15T00:01:00+01:00</Date_Evenement><Nature_Evenement>MDPRM</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>E</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000003</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-20T12:00:00+01:00</Date_Evenement><Nature_Evenement>MCT</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>E</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFMU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000003</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-04-01T00:00:00+02:00</Date_Evenement><Nature_Evenement>RES</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>E</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFMU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>9</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000004</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-10T10:00:00+01:00</Date_Evenement><Nature_Evenement>CMAT</Nature_Evenement><Releves>
   <Donnees_Releve><Code_Qualification>1</Code_Qualification><Date_Releve>2026-03-10T10:00:00+01:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>594</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve>
   <Donnees_Releve><Code_Qualification>2</Code_Qualification><Date_Releve>2026-03-10T10:00:00+01:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>1</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></Releves></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>F</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle><Dispositif_De_Comptage><Compteur><Num_Serie>NEW</Num_Serie></Compteur></Dispositif_De_Comptage></PRM>
<PRM><Id_PRM>09550000000004</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-04-01T00:00:00+02:00</Date_Evenement><Nature_Evenement>RES</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>F</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite></Structure_Tarifaire></Situation_Contractuelle><Dispositif_De_Comptage><Compteur><Num_Serie>NEW</Num_Serie></Compteur></Dispositif_De_Comptage></PRM>
<PRM><Id_PRM>09550000000005</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-03-10T00:01:00+01:00</Date_Evenement><Nature_Evenement>MCT</Nature_Evenement><Releves>
   <Donnees_Releve><Code_Qualification>1</Code_Qualification><Date_Releve>2026-03-10T00:01:00+01:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>90</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>790</Valeur></Classe_Temporelle></Donnees_Releve>
   <Donnees_Releve><Code_Qualification>2</Code_Qualification><Date_Releve>2026-03-10T00:01:00+01:00</Date_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>90</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>790</Valeur></Classe_Temporelle>
    <Classe_Temporelle><Id_Classe_Temporelle>HC</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>0</Valeur></Classe_Temporelle></Donnees_Releve></Releves></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>EN SERVICE</Etat_Contractuel><Ref_Situation_Contractuelle>G</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite><Id_Calendrier>FC2</Id_Calendrier></Structure_Tarifaire></Situation_Contractuelle></PRM>
<PRM><Id_PRM>09550000000005</Id_PRM>
  <Evenement_Declencheur><Date_Evenement>2026-04-01T00:00:00+02:00</Date_Evenement><Nature_Evenement>RES</Nature_Evenement></Evenement_Declencheur>
  <Situation_Contractuelle><Etat_Contractuel>RESILIE</Etat_Contractuel><Ref_Situation_Contractuelle>G</Ref_Situation_Contractuelle><Structure_Tarifaire><Formule_Tarifaire_Acheminement>BTINFCU4</Formule_Tarifaire_Acheminement><Puissance_Souscrite>6</Puissance_Souscrite><Id_Calendrier>FC2</Id_Calendrier></Structure_Tarifaire></Situation_Contractuelle></PRM>
</C15>
