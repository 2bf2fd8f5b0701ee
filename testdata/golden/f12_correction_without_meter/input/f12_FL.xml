<?xml version="1.0" encoding="UTF-8"?>
<Detail_Facturation>
<En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2025-08-04T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<Rappel_En_Tete><Num_Facture>7103</Num_Facture><Date_Facture>2025-08-04</Date_Facture></Rappel_En_Tete>
<Sous_Lot><Num_Sous_Lot>1</Num_Sous_Lot><Type_Facturation>RECT</Type_Facturation><Id_PRM>00000000000000</Id_PRM>
  <Donnees_Rectif><Id_Historique>H78</Id_Historique><Facture_Originale>0413</Facture_Originale><Facture_Historique>true</Facture_Historique></Donnees_Rectif>
  <Element_Valorise><Id_EV>ANT_AF</Id_EV><Code_Recapitulatif>AUTRE</Code_Recapitulatif><Frais_Divers><Montant_HT>44.00</Montant_HT></Frais_Divers></Element_Valorise></Sous_Lot>
</Detail_Facturation>
