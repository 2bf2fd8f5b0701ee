<?xml version="1.0" encoding="UTF-8"?>
<ns2:R171 xmlns:ns2="http://www.enedis.fr/stm/R171">
<entete><dateHeureCreation>2026-09-09T04:00:00</dateHeureCreation><flux>R171</flux></entete>
<serieMesuresDateesListe>
<serieMesuresDatees><prmId>0990000000017I</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-09-09T01:00:00</dateFin><valeur>171000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
</serieMesuresDateesListe>
</ns2:R171>
