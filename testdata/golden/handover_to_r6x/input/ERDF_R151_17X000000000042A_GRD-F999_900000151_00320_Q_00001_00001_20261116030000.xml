<?xml version="1.0" encoding="UTF-8"?>
<R151>
<En_Tete_Flux><Identifiant_Flux>R151</Identifiant_Flux><Date_Creation>2026-11-16T03:00:00+01:00</Date_Creation><Unite_Mesure_Index>Wh</Unite_Mesure_Index><Unite_Mesure_Puissance>VA</Unite_Mesure_Puissance></En_Tete_Flux>
<PRM><Id_PRM>09900000000001</Id_PRM>
  <Donnees_Releve><Date_Releve>2026-11-15</Date_Releve><Id_Calendrier_Distributeur>DI000001</Id_Calendrier_Distributeur><Classe_Temporelle_Distributeur><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Rang_Cadran>1</Rang_Cadran><Valeur>1503000</Valeur><Indice_Vraisemblance>0</Indice_Vraisemblance></Classe_Temporelle_Distributeur><Puissance_Maximale><Valeur>4150</Valeur></Puissance_Maximale></Donnees_Releve></PRM>
</R151>
