<?xml version="1.0" encoding="UTF-8"?>
<affaires>
  <enteteFlux><idFlux>X12</idFlux><dateCreation>2026-01-13T09:00:00</dateCreation></enteteFlux>
  <affaire id="K1">
    <donneesGenerales>
      <referenceDemandeur>REF-K1</referenceDemandeur>
      <statut code="TERMN"/>
      <jalons>
        <jalon>
          <num>1</num>
          <dateHeure>2026-01-05T09:30:00+01:00</dateHeure>
          <affaireDateEffet>2026-01-12+01:00</affaireDateEffet>
          <affaireEtat code="DMTR"><libelle>Demande transmise</libelle></affaireEtat>
        </jalon>
        <jalon><num>2</num><dateHeure>2026-01-12T09:30:00+01:00</dateHeure><affaireEtat code="CPNR"><libelle>Close sans prestation</libelle></affaireEtat></jalon>
      </jalons>
      <donneesPoint><id>09000000000001</id></donneesPoint>
      <segment>C5</segment>
    </donneesGenerales>
    <demande><donneesGenerales><objet code="MES"><libelle>Mise en service</libelle></objet></donneesGenerales></demande>
  </affaire>
</affaires>
