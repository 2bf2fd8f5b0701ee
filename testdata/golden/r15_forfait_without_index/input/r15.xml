<?xml version="1.0" encoding="UTF-8"?>
<R15>
<En_Tete_Flux><Identifiant_Flux>R15</Identifiant_Flux><Date_Creation>2026-06-03T05:00:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09900000000001</Id_PRM>
  <Donnees_Releve><Id_Releve>A</Id_Releve><Date_Releve>2026-04-01T00:00:00+02:00</Date_Releve><Id_Calendrier_Distributeur>DI000001</Id_Calendrier_Distributeur><Statut_Releve>INITIAL</Statut_Releve><Motif_Releve>CYCL</Motif_Releve><Nature_Index>REEL</Nature_Index>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Rang_Cadran>1</Rang_Cadran><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>100</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve>
  <Donnees_Releve><Id_Releve>B</Id_Releve><Date_Releve>2026-05-01T00:00:00+02:00</Date_Releve><Id_Calendrier_Distributeur>DI000001</Id_Calendrier_Distributeur><Statut_Releve>RECTIFICATIF</Statut_Releve><Nature_Consommation>REEL</Nature_Consommation><Motif_Releve>CYCL</Motif_Releve><Nature_Index>REEL</Nature_Index><Motif_Rectif>DYSF_CPT</Motif_Rectif><Date_Releve_Precedent>2026-04-01T00:00:00+02:00</Date_Releve_Precedent>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>700</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve>
  <Donnees_Releve><Id_Releve>C</Id_Releve><Date_Releve>2026-06-01T00:00:00+02:00</Date_Releve><Id_Calendrier_Distributeur>DI000001</Id_Calendrier_Distributeur><Statut_Releve>INITIAL</Statut_Releve><Nature_Consommation>REEL</Nature_Consommation><Motif_Releve>CYCL</Motif_Releve><Nature_Index>REEL</Nature_Index><Date_Releve_Precedent>2026-05-01T00:00:00+02:00</Date_Releve_Precedent>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Rang_Cadran>1</Rang_Cadran><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>150</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>50</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></PRM>
</R15>
