<?xml version="1.0" encoding="UTF-8"?>
<affaires>
  <enteteFlux><idFlux>X13</idFlux><dateCreation>2026-01-08T09:00:00</dateCreation></enteteFlux>
  <affaire id="K3">
    <donneesGenerales>
      <referenceDemandeur>REF-K3</referenceDemandeur>
      <statut></statut>
      <jalons>
        <jalon>
          <num>01</num>
          <dateHeure>2026-01-07T09:30:00+01:00</dateHeure>
          <affaireDateEffet>demain</affaireDateEffet>
          <affaireEtat code="INPL"><libelle>Planifiée</libelle></affaireEtat>
        </jalon>
      </jalons>
      <donneesPoint><id>99000000000003</id></donneesPoint>
      <segment>C5</segment>
    </donneesGenerales>
    <demande><donneesGenerales><objet code="MES"><libelle>Mise en service</libelle></objet></donneesGenerales></demande>
  </affaire>
</affaires>
