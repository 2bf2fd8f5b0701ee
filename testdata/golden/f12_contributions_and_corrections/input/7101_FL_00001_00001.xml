<?xml version="1.0" encoding="UTF-8"?>
<Detail_Facturation>
<En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2025-08-04T04:20:00+02:00</Date_Creation></En_Tete_Flux>
<Rappel_En_Tete><Num_Facture>7101</Num_Facture><Date_Facture>2025-08-04</Date_Facture></Rappel_En_Tete>
<Sous_Lot><Num_Sous_Lot>11</Num_Sous_Lot><Type_Facturation>CYCL</Type_Facturation><Id_PRM>09770000000001</Id_PRM>
  <Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Code_Recapitulatif>CSV</Code_Recapitulatif><Acheminement><Montant_HT>412.60</Montant_HT></Acheminement></Element_Valorise>
  <Element_Valorise><Id_EV>CSPE</Id_EV><Code_Recapitulatif>CSPE</Code_Recapitulatif><Frais_Divers><Montant_HT>31.50</Montant_HT></Frais_Divers></Element_Valorise>
  <Element_Valorise><Id_EV>CSPE</Id_EV><Code_Recapitulatif>CSPE</Code_Recapitulatif><Frais_Divers><Montant_HT>12.40</Montant_HT></Frais_Divers></Element_Valorise></Sous_Lot>
<Sous_Lot><Num_Sous_Lot>12</Num_Sous_Lot><Type_Facturation>ANNUL</Type_Facturation><Id_PRM>09770000000002</Id_PRM><Orig_Facture>6950</Orig_Facture>
  <Element_Valorise><Id_EV>SOUTIRAGE</Id_EV><Code_Recapitulatif>CSV</Code_Recapitulatif><Acheminement><Montant_HT>-55.00</Montant_HT></Acheminement></Element_Valorise>
  <Element_Valorise><Id_EV>CSPE</Id_EV><Code_Recapitulatif>CSPE</Code_Recapitulatif><Frais_Divers><Montant_HT>-4.20</Montant_HT></Frais_Divers></Element_Valorise></Sous_Lot>
<Sous_Lot><Num_Sous_Lot>13</Num_Sous_Lot><Type_Facturation>RECT</Type_Facturation><Id_PRM>00000000000000</Id_PRM>
  <Donnees_Rectif><Id_PRM>09770000000003</Id_PRM><Id_Historique>H77</Id_Historique><Facture_Originale>0412</Facture_Originale><Facture_Historique>true</Facture_Historique></Donnees_Rectif>
  <Element_Valorise><Id_EV>ANT_AF</Id_EV><Code_Recapitulatif>AUTRE</Code_Recapitulatif><Frais_Divers><Montant_HT>63.00</Montant_HT></Frais_Divers></Element_Valorise></Sous_Lot>
<Sous_Lot><Num_Sous_Lot>14</Num_Sous_Lot><Type_Facturation>RECT</Type_Facturation><Id_PRM>09770000000004</Id_PRM>
  <Donnees_Rectif><Facture_Originale>6951</Facture_Originale><Facture_Historique>false</Facture_Historique></Donnees_Rectif>
  <Element_Valorise><Id_EV>SML_AR</Id_EV><Code_Recapitulatif>AUTRE</Code_Recapitulatif><Frais_Divers><Montant_HT>-18.25</Montant_HT></Frais_Divers></Element_Valorise></Sous_Lot>
</Detail_Facturation>
