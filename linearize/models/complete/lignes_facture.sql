-- One row per invoice line of any kind in F15 and F12. Identical lines all stay,
-- and an invoice delivered twice counts once. A cancellation and its correction
-- are lines of a later invoice, with their own sign: add everything up.
--
-- kind: keyed
-- by: num_facture
-- days: _first_day, _end_day
-- key: num_facture, ligne_id
-- not null: num_facture, montant_ht
-- column ligne_id: Hash of the invoice, the valuation, the meter and the line's place among theirs. A re-delivery keeps
--   it.
-- column pdl: Delivery point (PRM); NULL on a line that concerns no meter.
-- column ref_situation_contractuelle: Enedis's reference of the contract. F15 only.
-- column type_facturation: CYCL (periodic), EVNT (caused by an event), ANNUL (cancellation) or RECT (correction).
-- column type_ligne: acheminement (network use), prestation (service), option, frais (sundries and penalties), intérêts
--   (late interest) or taxe; NULL for a Nature_EV that is not known.
-- column nature_ev: Enedis's group for the line: Nature_EV in F15, Code_Recapitulatif in F12.
-- column id_ev: Enedis's code of what is billed; NULL for late interest.
-- column libelle_ev: Enedis's label of what is billed.
-- column debut: First day billed.
-- column fin: Day after the last one billed.
-- column quantite: Quantity billed, in `unite`; the days overdue for late interest.
-- column unite: Unit of `quantite`, as sent.
-- column prix_unitaire: Unit price in euros, before VAT.
-- column montant_ht: Exact amount in euros, before VAT. A credit is negative.
-- column taux_tva: VAT rate in percent without trailing zeros (20, 5.5), or a code such as NS (not subject).
-- column num_valorisation: Number of the block that holds the line: Num_Valorisation in F15, and in F12 Num_Sous_Lot,
--   which R17 also carries.
-- column ref_fournisseur: The supplier's own reference. F15 only.
-- column motif_rectif: Why an earlier invoice is corrected.
-- column factures_origine: Numbers of the invoices that the line cancels or corrects, or that were paid late, separated
--   by commas.
-- column ids_releve: Ids of the R15 readings billed (flux_r15.id_releve), separated by commas.
-- column valorisations_origine: Numbers of the blocks that it cancels or corrects, in those invoices.
-- column categorie: Remise on the supplier's commission, which Enedis credits among the network lines.
-- column puissance_souscrite_kva: The power billed, on the power and energy lines of F15.
-- column rupture: C or T, on an F15 line that a contractual or a tariff change cut short.
-- column num_sequence: In F15, the number of the contract's terms, which rises with each change of power or option.
-- column _first_day: Its first day or, if it has none, the invoice's.
-- column _end_day: The day after its last or, if it has none, the invoice's.
with placed as (
    select *, row_number() over (
        partition by num_facture, source, num_valorisation, pdl order by member, _document_id, entry, line
    ) as place
    from int_invoice_lines
)

select
    identity_hash(source, coalesce(num_facture, ''), concat(num_valorisation, '|', pdl), place) as ligne_id,
    source, num_facture, date_facture, as_pdl(pdl) as pdl, ref_situation_contractuelle,
    type_facturation, type_ligne, nature_ev, id_ev, libelle_ev,
    date_debut as debut,
    date_fin + 1 as fin,
    quantite, unite, prix_unitaire, montant_ht,
    vat_rate(taux_tva_applicable) as taux_tva,
    formule_tarifaire_acheminement, num_valorisation, id_affaire, ref_fournisseur,
    motif_rectif, factures_origine, ids_releve, valorisations_origine, categorie, puissance_souscrite_kva, rupture,
    num_sequence, _document_id,
    coalesce(least(debut, fin), date_facture, date '2000-01-01') as _first_day,
    greatest(debut, fin, _first_day) as _end_day
from placed
