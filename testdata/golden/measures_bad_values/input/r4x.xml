<?xml version="1.0" encoding="UTF-8"?>
<Courbe>
  <Entete><Identifiant_Flux>R4x</Identifiant_Flux><Date_Creation>2025-10-27T03:00:00+01:00</Date_Creation><Frequence_Publication>Q</Frequence_Publication><Nature_De_Courbe_Demandee>Brute</Nature_De_Courbe_Demandee></Entete>
  <Corps>
    <Identifiant_PRM>09900000000001</Identifiant_PRM>
    <Donnees_Courbe>
      <Granularite>10</Granularite><Unite_Mesure>kW</Unite_Mesure><Grandeur_Metier>CONS</Grandeur_Metier><Grandeur_Physique>EA</Grandeur_Physique>
      <Donnees_Point_Mesure Horodatage="2025-10-26T00:00:00+02:00" Valeur_Point="x" Statut_Point="R"/>
    </Donnees_Courbe>
  </Corps>
</Courbe>
