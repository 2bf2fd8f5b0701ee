<R171>
<entete><dateHeureCreation>2026-04-01T07:00:00</dateHeureCreation><flux>R171</flux></entete>
<serieMesuresDateesListe><serieMesuresDatees><prmId>09550000000005</prmId><type>INDEX</type><grandeurMetier>CONS</grandeurMetier><grandeurPhysique>EA</grandeurPhysique><typeCalendrier>D</typeCalendrier><codeClasseTemporelle>HPH</codeClasseTemporelle><unite>Wh</unite><mesuresDateesListe>
  <mesureDatee><dateFin>2026-03-01T04:10:00</dateFin><valeur>1000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-03-16T05:30:00</dateFin><valeur>4000000</valeur></mesureDatee>
  <mesureDatee><dateFin>2026-04-01T00:40:00</dateFin><valeur>9000000</valeur></mesureDatee></mesuresDateesListe></serieMesuresDatees></serieMesuresDateesListe>
</R171>
