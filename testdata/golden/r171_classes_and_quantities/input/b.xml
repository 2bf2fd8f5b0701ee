<?xml version="1.0" encoding="UTF-8"?>
<ns2:R171 xmlns:ns2="http://www.enedis.fr/stm/R171">
<entete><emetteur>Enedis</emetteur><destinataire>1</destinataire><dateHeureCreation>2025-01-03T04:00:00</dateHeureCreation><flux>R171</flux><version>1.0</version></entete>
<serieMesuresDateesListe>
<serieMesuresDatees><prmId>09900000000001</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPE</codeClasseTemporelle><libelleClasseTemporelle>HPE</libelleClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2025-01-02T02:30:00</dateFin><valeur>2300</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees>
</serieMesuresDateesListe>
</ns2:R171>
