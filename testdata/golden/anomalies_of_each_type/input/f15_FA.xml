<?xml version="1.0" encoding="UTF-8"?>
<F15_Donnees_Generales>
<En_Tete_Flux><Identifiant_Flux>F15</Identifiant_Flux><Date_Creation>2025-02-03T05:00:00+01:00</Date_Creation></En_Tete_Flux>
<En_Tete_Message><Num_Facture>0042</Num_Facture><Date_Facture>2025-02-03</Date_Facture><Devise>EUR</Devise></En_Tete_Message>
<Fin_Message><Montant_Total_HT>12.50</Montant_Total_HT></Fin_Message>
</F15_Donnees_Generales>
