-- One row per priced element in F12. Only network use has its period and amount
-- here: add up lignes_facture instead.
--
-- kind: document
-- by: pdl
-- not null: id_ev
-- column num_sous_lot: Number of the block that holds the line.
-- column type_facturation: CYCL (periodic), EVNT (caused by an event), ANNUL (cancellation) or RECT (correction).
-- column motif_rectif: Why an earlier invoice is corrected.
-- column type_prm: Role of the point in a shared installation, such as Hebergeur or Decomptant.
-- column code_segmentation_erdf: Customer segment: C2, C3 or C4.
-- column puissance_ponderee_kva: Weighted subscribed power; in kW at high voltage (HTA).
-- column autoproducteur: Whether the site produces for itself, as sent.
-- column tarif_souscrit: Network tariff option.
-- column id_ev: Enedis's code of what is billed.
-- column libelle_ev: Enedis's label of what is billed.
-- column code_recapitulatif: Enedis's group for the line.
-- column cspe_applicable: Whether the CSPE tax applies, as sent.
-- column taux_tva_applicable: VAT rate as sent.
-- column code_debit_credit: Y for a debit, Z for a credit. The amount already has its sign.
-- column date_debut: First day billed; NULL for a service, an option or a sundry: see lignes_facture.debut.
-- column date_fin: Last day billed, included; NULL for a service, an option or a sundry: see lignes_facture.fin.
-- column unite: Unit of `quantite`, as sent.
-- column quantite: Quantity billed; NULL for a service, an option or a sundry: see lignes_facture.quantite.
-- column prix_unitaire: Unit price in euros; NULL for a service, an option or a sundry: see
--   lignes_facture.prix_unitaire.
-- column montant_ht: Amount in euros before VAT, in floating point; NULL for a service, an option or a sundry.
--   lignes_facture.montant_ht is exact and complete.
-- column flux: Flux code in the document's header.
select
    num_valorisation as num_sous_lot,
    type_facturation, motif_rectif, pdl, type_prm, code_segmentation_erdf, puissance_ponderee_kva, autoproducteur,
    formule_tarifaire_acheminement as tarif_souscrit,
    id_ev, libelle_ev,
    nature_ev as code_recapitulatif,
    cspe_applicable, taux_tva_applicable, code_debit_credit,
    case when in_acheminement then date_debut end as date_debut,
    case when in_acheminement then date_fin end as date_fin,
    case when in_acheminement then unite end as unite,
    quantite_double as quantite,
    prix_unitaire_double as prix_unitaire,
    montant_ht_double as montant_ht,
    flux, num_facture, date_facture, _document_id
from stg_f12
join documents using (_document_id)
where not superseded
