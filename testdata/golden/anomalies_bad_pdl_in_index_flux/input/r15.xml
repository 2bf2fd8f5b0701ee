<?xml version="1.0" encoding="UTF-8"?>
<R15>
<En_Tete_Flux><Identifiant_Flux>R15</Identifiant_Flux><Date_Creation>2026-09-09T05:00:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>099000000000150</Id_PRM>
  <Donnees_Releve><Id_Releve>A</Id_Releve><Date_Releve>2026-09-08T00:00:00+02:00</Date_Releve><Id_Calendrier_Distributeur>DI000001</Id_Calendrier_Distributeur><Statut_Releve>INITIAL</Statut_Releve><Nature_Consommation>REEL</Nature_Consommation><Motif_Releve>CYCL</Motif_Releve><Nature_Index>REEL</Nature_Index><Date_Releve_Precedent>2026-08-08T00:00:00+02:00</Date_Releve_Precedent>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Rang_Cadran>1</Rang_Cadran><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>740</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>55</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></PRM>
</R15>
