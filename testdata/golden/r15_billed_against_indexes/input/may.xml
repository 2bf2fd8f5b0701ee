<?xml version="1.0" encoding="UTF-8"?>
<R15>
<En_Tete_Flux><Identifiant_Flux>R15</Identifiant_Flux><Date_Creation>2026-05-18T05:00:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09900000000002</Id_PRM>
  <Donnees_Releve><Id_Releve>B0</Id_Releve><Date_Releve>2026-05-17T00:00:00+02:00</Date_Releve><Id_Calendrier_Distributeur>DI000001</Id_Calendrier_Distributeur><Statut_Releve>INITIAL</Statut_Releve><Motif_Releve>CYCL</Motif_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Rang_Cadran>1</Rang_Cadran><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>8000</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></PRM>
</R15>
