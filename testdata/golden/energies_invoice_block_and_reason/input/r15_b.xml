<?xml version="1.0" encoding="UTF-8"?>
<R15>
<En_Tete_Flux><Identifiant_Flux>R15</Identifiant_Flux><Date_Creation>2025-06-02T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000002</Id_PRM><Donnees_Releve><Id_Releve>L1</Id_Releve><Date_Releve>2025-06-01T00:00:00+02:00</Date_Releve><Statut_Releve>INITIAL</Statut_Releve><Nature_Consommation>REEL</Nature_Consommation><Nature_Index>REEL</Nature_Index><Date_Releve_Precedent>2025-05-01T00:00:00+02:00</Date_Releve_Precedent>
  <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>310</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></PRM>
<PRM><Id_PRM>09770000000003</Id_PRM><Donnees_Releve><Id_Releve>L2</Id_Releve><Date_Releve>2025-06-01T00:00:00+02:00</Date_Releve><Statut_Releve>INITIAL</Statut_Releve><Nature_Consommation>REEL</Nature_Consommation><Nature_Index>REEL</Nature_Index><Date_Releve_Precedent>2025-05-01T00:00:00+02:00</Date_Releve_Precedent>
  <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>145</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></PRM>
</R15>
