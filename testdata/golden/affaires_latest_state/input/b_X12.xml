<?xml version="1.0" encoding="UTF-8"?>
<affaires>
  <enteteFlux><idFlux>X12</idFlux><dateCreation>2026-01-06T09:00:00</dateCreation></enteteFlux>
  <affaire id="K1">
    <donneesGenerales>
      <referenceDemandeur>REF-K1</referenceDemandeur>
      <statut code="COURS"/>
      <jalons>
        <jalon>
          <num>1</num>
          <dateHeure>2026-01-05T09:30:00+01:00</dateHeure>
          <affaireDateEffet>2026-01-09+01:00</affaireDateEffet>
          <affaireEtat code="DMTR"><libelle>Demande transmise</libelle></affaireEtat>
        </jalon>
      </jalons>
      <donneesPoint><id>09000000000001</id></donneesPoint>
      <segment>C5</segment>
    </donneesGenerales>
    <demande><donneesGenerales><objet code="MES"><libelle>Mise en service</libelle></objet></donneesGenerales></demande>
  </affaire>
  <affaire id="K2">
    <donneesGenerales><referenceDemandeur>REF-K2</referenceDemandeur><statut code="COURS"/><jalons/><donneesPoint><id>99000000000002</id></donneesPoint><segment>C5</segment></donneesGenerales>
    <demande><donneesGenerales><objet code="MES"><libelle>Mise en service</libelle></objet></donneesGenerales></demande>
  </affaire>
</affaires>
