<?xml version="1.0" encoding="UTF-8"?>
<ns2:R171 xmlns:ns2="http://www.enedis.fr/stm/R171">
<entete><dateHeureCreation>2026-08-04T04:00:00</dateHeureCreation><flux>R171</flux></entete>
<serieMesuresDateesListe>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>ERI</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><unite>VARh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-08-03T01:20:00</dateFin><valeur>88000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-08-04T01:25:00</dateFin><valeur>81000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000002</prmId><type>INDEX</type><grandeurMetier>PROD</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-08-03T01:20:00</dateFin><valeur>5400000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-08-04T01:25:00</dateFin><valeur>12000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000006</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>PMA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><unite>VA</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-08-03T01:20:00</dateFin><valeur>96000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-08-04T01:25:00</dateFin><valeur>41000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000007</prmId><type>INDEX</type><grandeurMetier>PROD</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-08-03T01:20:00</dateFin><valeur>70000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-08-04T01:25:00</dateFin><valeur>95000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
</serieMesuresDateesListe>
</ns2:R171>
