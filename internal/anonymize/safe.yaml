# The fields whose values say nothing of who or where. Any other is replaced.
# A rule is a name, or parent/name, in any letter case and without accents; "_"
# stands for a space too, and * for any text.

header: >
  Identifiant_Flux Libelle_Flux Version_XSD Date_Creation Mode_Generation Frequence_Publication Pas_Publication
  Nature_De_Courbe_Demandee Nature_Contrat Rang_Fichier Nb_Fichier entete/flux entete/version dateHeureCreation
  idFlux enteteFlux/libelle versionXsd dateCreation nbAffaires codeFlux format modePublication publicationCrp
  typeDestinataire echeances/type frequence horodateDebutPublication

measures: >
  Date_Releve Date_Releve_Precedent Date_Debut_Mesure Date_Fin_Mesure Date_Theorique_Prochaine_Releve Rang_Releve
  Statut_Releve Statut_Mesure Nature_Index* Nature_Mesure Nature_Consommation Motif_Releve* Motif_Rectif*
  Code_Qualification Classe_Mesure Sens_Mesure Type_Mesure Unite* Id_Calendrier* Libelle_Calendrier_Distributeur
  Id_Structure_Horosaisonniere Code_Structure_Fournisseur Classe_Temporelle
  Classe_Temporelle_Distributeur Id_Classe_Temporelle Libelle_Classe_Temporelle Rang_Cadran Classe_Temporelle*/Valeur
  Puissance_Maximale/Valeur Forfait/Valeur Valeur_Precedent Valeur_Forfait Index_Nouveau Index_Precedent Index_Phase_*
  Correspondance_Index Quantite_Mesure Nb_Chiffres_Cadran Nb_Cadrans Indicateur_Passage_A_Zero Coefficient_Lecture
  Indice_Vraisemblance Autoconsommation_Collective Type_Programmation_Compteur PDC/H PDC/V PDC/IV Horodatage_Debut
  Horodatage_Fin Granularite Grandeur_Metier Grandeur_Physique @Horodatage @Valeur_Point @Statut_Point
  serieMesuresDatees/type typeCalendrier codeClasseTemporelle mesureDatee/valeur
  dateDebut dateFin etapeMetier modeCalcul typeValeur pas grandeurMetier grandeurPhysique contexteReleve typeReleve
  motifReleve idMotifReleve libelleMotifReleve idCalendrier codeCalendrier codeGrille libelleGrille
  idClasseTemporelle libelleClasseTemporelle codeCadran valeur/d valeur/v valeur/iv points/d points/v points/p points/n
  points/tc points/iv points/ec dbtMesure finMesure quantite codeNature libelleNature codeStatut libelleStatut

contracts: >
  Segment Segment_Clientele Type_Client Titulaire_Contrat/Categorie PRM/Type Type_PRM Type_Evenement Nature_Evenement
  Origine_Evenement Date_Evenement Etat_Contractuel Etat_Alimentation Date_Debut Date_Fin Date_Mise_En_Service
  Date_De_Premiere_Mise_En_Service Date_Resiliation Date_Souscription Date_Derniere_* Date_Debut_Num_Sequence
  Num_Sequence Formule_Tarifaire_Acheminement Tarif_Souscrit Puissance_Souscrite Puissance_Ponderee Profil Contexte
  Option_Tarifaire_TURPE/Libelle Classe_Temporelle_*/Libelle Type_Evenement/Contractuel Type_Evenement/Comptage
  Type_Evenement/Reseau Type_Evenement/Administratif Niveau_Ouverture_Services Date_Changement_Niveau_Ouverture_Services
  Type_Compteur Compteur/Type Compteur/Sous_Type Code_Operation Categorie_Materiel Palier_Technologique TIC_* Teleoperable
  Domaine_De_Tension Tension_De_Livraison Tension_Fonctionnement Mode_Alimentation Periodicite_Releve Calibre
  Autoproducteur Type_Injection Libelle_Plage_Heures_Creuses Id_Plage_Heures_Creuses
  etatContractuel etatAlimentation codeTarifAcheminement formuleTarifaireAcheminement/code puissance*/valeur
  typeComptage contexteUtilisation dateDerniere* datePremierePoseCompteurLinky ticActivable ticActivee ticStandard

invoices: >
  Date_Facture Date_Debut_Facture Date_Fin_Facture Date_Origine_Facture Date_Orig_Facture Date_Sous_Lot Date_Orig_Sous_Lot
  Date_Debut_Part_* Date_Fin_Part_* Date_Reglement Date_De_Reglement Date_Echeance_Initiale Date_Effet Date_Demande
  Type_Facture Type_Facturation Frequence_Facturation Periode_Facturation Periode_Ante_Migration Delai_Reglement Devise
  Dematerialisation Code_Segmentation_ERDF Nature_EV Id_EV Libelle_EV Code_Recapitulatif Libelle_Recapitulatif
  Code_Debit_Credit CSPE_Applicable Taux Taux_TVA_Applicable Taux_Interets_Retard Type_Taxe Assiette Prix_Unitaire
  Montant_* Total_* Sous_Total_HT Nb_Jours Nb_Sous_Lot* Nb_Donnees_Valorisation_Total Nom_Poste_Horosaisonnier

requests: >
  statut/@code statut/libelle objet/@code objet/libelle media/@code media/libelle affaireEtat/@code affaireEtat/libelle
  jalon/num jalon/dateHeure affaireDateEffet segmentClientele

csv: >
  lignes/date lignes/valeur lignes/nature lignes/periode lignes/grille lignes/cadran* lignes/eas_*
  libelle_calendrier_distributeur libelle_classe_temporelle* libelle_grille libelle_motif_de_releve libelle_nature libelle_statut
  date_de_debut date_de_fin etape_metier horodate horodate_de_creation indice_de_vraisemblance etat_complementaire
  contexte_de_releve type_de_releve motif_de_releve identifiant_calendrier* identifiant_classe_temporelle*
  identifiant_motif_de_releve mode_de_calcul debut_de_la_mesure fin_de_la_mesure type_de_donnees pas_en_minutes
