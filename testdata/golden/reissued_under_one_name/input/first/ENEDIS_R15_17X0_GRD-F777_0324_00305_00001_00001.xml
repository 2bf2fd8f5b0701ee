<?xml version="1.0" encoding="UTF-8"?>
<R15>
<En_Tete_Flux><Identifiant_Flux>R15</Identifiant_Flux><Date_Creation>2025-12-02T04:20:00+01:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09770000000001</Id_PRM><Donnees_Releve><Id_Releve>L1</Id_Releve><Date_Releve>2025-12-01T00:00:00+01:00</Date_Releve><Statut_Releve>INITIAL</Statut_Releve><Nature_Index>REEL</Nature_Index>
  <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>5230</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></PRM>
</R15>
