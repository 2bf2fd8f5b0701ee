-- One row per priced element in F15. Late interest is left out: add up lignes_facture instead.
--
-- kind: document
-- by: pdl
-- not null: id_ev
-- column type_facturation: CYCL (periodic), EVNT (caused by an event), ANNUL (cancellation) or RECT (correction).
-- column id_ev: Enedis's code of what is billed.
-- column nature_ev: Enedis's group for the line, from 01 (network use) to 04.
-- column taux_tva_applicable: VAT rate as sent; may be NS (not subject).
-- column unite: Unit of `quantite`, as sent.
-- column prix_unitaire: Unit price in euros, before VAT.
-- column quantite: Quantity billed.
-- column montant_ht: Amount in euros before VAT, in floating point: lignes_facture.montant_ht is exact.
-- column date_debut: First day billed.
-- column date_fin: Last day billed, included.
-- column libelle_ev: Enedis's label of what is billed.
-- column flux: Flux code in the document's header.
select
    type_facturation, pdl, ref_situation_contractuelle, type_compteur, id_ev, nature_ev,
    taux_tva_applicable, formule_tarifaire_acheminement, unite,
    prix_unitaire_double as prix_unitaire,
    quantite_double as quantite,
    montant_ht_double as montant_ht,
    date_debut, date_fin, libelle_ev, flux, num_facture, date_facture,
    'flux_F15' as source,
    _document_id
from stg_f15
join documents using (_document_id)
where type_ligne is distinct from 'intérêts' and not superseded
