<?xml version="1.0" encoding="UTF-8"?>
<Donnees_Generales>
  <En_Tete_Flux><Identifiant_Flux>F12</Identifiant_Flux><Date_Creation>2026-02-02T05:00:00Z</Date_Creation></En_Tete_Flux>
  <En_Tete_Message><Num_Facture>0900</Num_Facture><Date_Facture>2026-02-01</Date_Facture><Date_De_Reglement>2026-02-16</Date_De_Reglement></En_Tete_Message>
  <Liste_Detail_Facturation><Nb_Sous_Lot_Total>3</Nb_Sous_Lot_Total><Total_Des_Sous_Totaux_HT>202.00</Total_Des_Sous_Totaux_HT></Liste_Detail_Facturation>
  <Fin_Message>
    <Montant_Total_HT>202.00</Montant_Total_HT>
    <Montant_Total_TTC>254.12</Montant_Total_TTC>
    <Detail_Taxes><Type_Taxe>CTA</Type_Taxe><Montant_HT>4.00</Montant_HT><Taux_TVA_Applicable>5.500</Taux_TVA_Applicable></Detail_Taxes>
    <CSPE><Montant_HT>5.00</Montant_HT><Taux_TVA_Applicable>20.000</Taux_TVA_Applicable></CSPE>
    <Interets_Retard>
      <Montant_Total>1.50</Montant_Total>
      <Detail_Interets_Retard><Num_Facture_Impayee>0800</Num_Facture_Impayee><Nb_Jours>9</Nb_Jours><Montant_HT>1.50</Montant_HT><Taux_TVA_Applicable>0.000</Taux_TVA_Applicable></Detail_Interets_Retard>
    </Interets_Retard>
    <TVA><Montant_Taxe>41.62</Montant_Taxe></TVA>
  </Fin_Message>
</Donnees_Generales>
