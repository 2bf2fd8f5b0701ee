<?xml version="1.0" encoding="UTF-8"?>
<ns2:R171 xmlns:ns2="http://www.enedis.fr/stm/R171">
<entete><dateHeureCreation>2026-05-01T04:00:00</dateHeureCreation><flux>R171</flux></entete>
<serieMesuresDateesListe>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-04-29T01:00:00</dateFin><valeur>2750000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-04-30T01:00:00</dateFin><valeur>2870000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-05-01T01:00:00</dateFin><valeur>3000000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
</serieMesuresDateesListe>
</ns2:R171>
