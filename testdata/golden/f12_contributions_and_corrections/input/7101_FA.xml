<?xml version="1.0" encoding="UTF-8"?>
<Donnees_Generales>
<En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2025-08-04T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<En_Tete_Message><Num_Facture>7101</Num_Facture><Date_Facture>2025-08-04</Date_Facture></En_Tete_Message>
<Liste_Detail_Facturation><Nb_Sous_Lot_Total>4</Nb_Sous_Lot_Total></Liste_Detail_Facturation>
<Fin_Message><Montant_Total_HT>402.35</Montant_Total_HT><CSPE><Montant_HT>31.50</Montant_HT></CSPE><CSPE><Montant_HT>8.20</Montant_HT></CSPE></Fin_Message>
</Donnees_Generales>
