<?xml version="1.0" encoding="UTF-8"?>
<ns2:R171 xmlns:ns2="http://www.enedis.fr/stm/R171">
<entete><dateHeureCreation>2026-03-30T04:00:00</dateHeureCreation><flux>R171</flux></entete>
<serieMesuresDateesListe>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPH</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-03-28T03:35:00</dateFin><valeur>7000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-03-29T05:45:00</dateFin><valeur>7410000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-03-30T00:50:00</dateFin><valeur>7675000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000003</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>P</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-02-27T00:45:00</dateFin><valeur>800000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-02-28T00:45:00</dateFin><valeur>840000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-03-01T00:45:00</dateFin><valeur>900000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000003</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPH</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-02-27T00:45:00</dateFin><valeur>3000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-02-28T00:45:00</dateFin><valeur>3300000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-03-01T00:45:00</dateFin><valeur>3580000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000004</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPH</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-02-27T00:45:00</dateFin><valeur>6000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-02-28T00:45:00</dateFin><valeur>6310000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-03-01T00:45:00</dateFin><valeur>6640000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000005</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPH</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-02-27T00:45:00</dateFin><valeur>1000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-02-28T00:45:00</dateFin><valeur>1240000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-03-01T00:45:00</dateFin><valeur>1500000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
</serieMesuresDateesListe>
</ns2:R171>
