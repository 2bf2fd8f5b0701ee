<?xml version="1.0" encoding="UTF-8"?>
<R15>
<En_Tete_Flux><Identifiant_Flux>R15</Identifiant_Flux><Date_Creation>2025-02-01T05:00:00+01:00</Date_Creation></En_Tete_Flux>
<PRM><Id_PRM>09900000000001</Id_PRM>
  <Donnees_Releve><Id_Releve>A</Id_Releve><Date_Releve>2025-02-01T00:00:00+01:00</Date_Releve><Statut_Releve>INITIAL</Statut_Releve><Nature_Consommation>REEL</Nature_Consommation><Motif_Releve>CYCL</Motif_Releve><Nature_Index>REEL</Nature_Index><Date_Releve_Precedent>2025-01-01T00:00:00+01:00</Date_Releve_Precedent>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>500</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>50</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Classe_Mesure>3</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>11</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Classe_Mesure>4</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>39</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Classe_Mesure>5</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>10</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle_Distributeur><Id_Classe_Temporelle>HP</Id_Classe_Temporelle><Classe_Mesure>6</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>1</Sens_Mesure><Valeur>1</Valeur></Classe_Temporelle_Distributeur>
    <Classe_Temporelle><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>800</Valeur></Classe_Temporelle>
    <Classe_Temporelle><Id_Classe_Temporelle>BASE</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>0</Sens_Mesure><Valeur>51</Valeur></Classe_Temporelle>
    <Classe_Temporelle><Id_Classe_Temporelle>PROD</Id_Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>1</Sens_Mesure><Valeur>70</Valeur></Classe_Temporelle>
    <Classe_Temporelle><Id_Classe_Temporelle>PROD</Id_Classe_Temporelle><Classe_Mesure>2</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure><Sens_Mesure>1</Sens_Mesure><Valeur>7</Valeur></Classe_Temporelle></Donnees_Releve></PRM>
</R15>
