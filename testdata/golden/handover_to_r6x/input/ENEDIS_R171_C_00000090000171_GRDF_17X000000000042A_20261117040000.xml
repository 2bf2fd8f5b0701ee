<?xml version="1.0" encoding="UTF-8"?>
<ns2:R171 xmlns:ns2="http://www.enedis.fr/stm/R171">
<entete><dateHeureCreation>2026-11-17T04:00:00</dateHeureCreation><flux>R171</flux></entete>
<serieMesuresDateesListe>
<serieMesuresDatees><prmId>09900000000003</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPH</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-11-16T01:10:00</dateFin><valeur>48000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-11-17T02:35:00</dateFin><valeur>48310000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000003</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HCH</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-11-16T01:10:00</dateFin><valeur>21000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-11-17T02:35:00</dateFin><valeur>21120000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
</serieMesuresDateesListe>
</ns2:R171>
