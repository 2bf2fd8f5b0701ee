<?xml version="1.0" encoding="UTF-8"?>
<R50>
  <En_Tete_Flux><Identifiant_Flux>R50</Identifiant_Flux><Date_Creation>2025-10-28T03:00:00+01:00</Date_Creation><Pas_Publication>30</Pas_Publication></En_Tete_Flux>
  <PRM>
    <Id_PRM>09900000000003</Id_PRM>
    <Donnees_Releve>
      <Date_Releve>2025-01-15</Date_Releve><Id_Affaire>M0000001</Id_Affaire>
      <PDC><H>2025-01-15T00:30:00+01:00</H><V>1e3</V><IV>0</IV></PDC>
      <PDC><H>2025-10-26T02:30:00</H><V>7</V><IV>0</IV></PDC>
    </Donnees_Releve>
  </PRM>
</R50>
