<R15>
<En_Tete_Flux><Identifiant_Flux>R15</Identifiant_Flux><Date_Creation>2026-04-02T05:00:00+02:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09550000000004</Id_PRM>
  <Donnees_Releve><Id_Releve>R1</Id_Releve><Date_Releve>2026-04-01T00:00:00+02:00</Date_Releve><Statut_Releve>INITIAL</Statut_Releve><Motif_Releve>CYCL</Motif_Releve><Nature_Index>REEL</Nature_Index><Nature_Consommation>REEL</Nature_Consommation><Date_Releve_Precedent>2026-03-27T00:00:00+01:00</Date_Releve_Precedent>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>50</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HPH</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>50</Valeur></Classe_Temporelle_Distributeur></Donnees_Releve></PRM>
</R15>
