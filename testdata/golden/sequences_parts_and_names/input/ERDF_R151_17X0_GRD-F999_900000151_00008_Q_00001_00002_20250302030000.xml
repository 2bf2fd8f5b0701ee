<R151><En_Tete_Flux><Identifiant_Flux>R151</Identifiant_Flux><Date_Creation>2025-03-03T05:00:00+01:00</Date_Creation></En_Tete_Flux></R151>
