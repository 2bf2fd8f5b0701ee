<?xml version="1.0" encoding="UTF-8"?>
<ns2:R171 xmlns:ns2="http://www.enedis.fr/stm/R171">
<entete><emetteur>Enedis</emetteur><destinataire>1</destinataire><dateHeureCreation>2025-01-02T04:00:00</dateHeureCreation><flux>R171</flux><version>1.0</version></entete>
<serieMesuresDateesListe>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>P</codeClasseTemporelle><libelleClasseTemporelle>P</libelleClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-01T02:30:00</dateFin><valeur>100</valeur></mesureDatee>
  <mesureDatee><dateFin>2025-01-02T02:30:00</dateFin><valeur>150</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><libelleClasseTemporelle>HPE</libelleClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-01T02:30:00</dateFin><valeur>2000</valeur></mesureDatee>
  <mesureDatee><dateFin>2025-01-02T02:30:00</dateFin><valeur>2100</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>F</typeCalendrier><codeClasseTemporelle>HP</codeClasseTemporelle><libelleClasseTemporelle>HP</libelleClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-01T02:30:00</dateFin><valeur>5</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>PROD</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><libelleClasseTemporelle>HPE</libelleClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-01T02:30:00</dateFin><valeur>6</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>ERI</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><libelleClasseTemporelle>HPE</libelleClasseTemporelle><unite>VARh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-01T02:30:00</dateFin><valeur>7</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>TF</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><libelleClasseTemporelle>HPE</libelleClasseTemporelle><unite>s</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-01T02:30:00</dateFin><valeur>8</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>PMA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><libelleClasseTemporelle>HPE</libelleClasseTemporelle><unite>VA</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-01T02:30:00</dateFin><valeur>9</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
</serieMesuresDateesListe>
</ns2:R171>
