<?xml version="1.0" encoding="UTF-8"?>
<R151>
  <En_Tete_Flux><Identifiant_Flux>R151</Identifiant_Flux><Date_Creation>2025-01-18T03:00:00+01:00</Date_Creation><Unite_Mesure_Index>Wh</Unite_Mesure_Index><Unite_Mesure_Puissance>VA</Unite_Mesure_Puissance></En_Tete_Flux>
  <PRM>
    <Id_PRM>09900000000001</Id_PRM>
    <Donnees_Releve><Date_Releve>2025-01-15</Date_Releve><Puissance_Maximale><Valeur>4000</Valeur></Puissance_Maximale></Donnees_Releve>
    <Donnees_Releve><Date_Releve>2025-01-16</Date_Releve><Puissance_Maximale><Valeur>5000</Valeur></Puissance_Maximale></Donnees_Releve>
    <Donnees_Releve><Date_Releve>2025-01-17</Date_Releve></Donnees_Releve>
  </PRM>
</R151>
