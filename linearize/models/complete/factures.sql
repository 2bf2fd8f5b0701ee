-- One row per invoice in F15 and F12: the total that its header (_FA) declares
-- beside the sum of its lines. An invoice of which only a part has come has a
-- row too.
--
-- kind: keyed
-- by: num_facture
-- key: source, num_facture
-- column type_facture: Enedis's type of invoice, such as C (periodic) or R (corrective) in F15.
-- column date_reglement: Day on which payment is due.
-- column montant_ht_declare: Total before VAT in the header, taxes such as the CSPE included, in euros; NULL without a
--   header.
-- column montant_ht_lignes: Sum of lignes_facture.montant_ht; NULL when the lines have not come.
-- column ecart: montant_ht_declare minus montant_ht_lignes; NULL if either is.
-- column montant_tva: VAT in the header, in euros.
-- column montant_ttc: Total with VAT in the header, in euros.
-- column nb_lignes: Number of rows in lignes_facture.
-- column statut: conforme, écart (the totals differ), sans en-tête (no header), sans détail (no detail),
--   or incomplète (an amount is unreadable, or the header announces more valuations than have come).
-- column _document_id: SHA-256 of the header; NULL without one.
with sums as (
    select
        num_facture, source,
        min(date_facture) as date_facture,
        sum(montant_ht)::decimal(18, 2) as montant_ht,
        count(*) as nb_lignes,
        count(*) - count(montant_ht) as unreadable,
        count(distinct (_document_id, entry)) filter (where entry is not null) as nb_valorisations
    from int_invoice_lines
    group by num_facture, source
),

compared as (
    select
        source, num_facture,
        coalesce(header.date_facture, sums.date_facture) as date_facture,
        header.type_facture, header.date_reglement,
        coalesce(header.before_vat, if(header.total_ht = sums.montant_ht, header.total_ht, header.with_taxes))
            ::decimal(18, 2) as montant_ht_declare,
        coalesce(sums.montant_ht, case when header.nb_valorisations = 0 then 0 end) as montant_ht_lignes,
        header.montant_tva, header.montant_ttc, header._document_id,
        coalesce(sums.nb_lignes, 0) as nb_lignes,
        sums.unreadable,
        header.nb_valorisations as announced,
        coalesce(sums.nb_valorisations, 0) as received
    from int_invoice_headers as header
    full join sums using (num_facture, source)
    where num_facture is not null
)

select
    source, num_facture, date_facture, type_facture, date_reglement, montant_ht_declare, montant_ht_lignes,
    montant_ht_declare - montant_ht_lignes as ecart,
    montant_tva, montant_ttc, nb_lignes,
    case
        when _document_id is null then 'sans en-tête'
        when unreadable > 0 or montant_ht_declare is null then 'incomplète'
        when ecart = 0 and (received < announced) is not true then 'conforme'
        when received = 0 and announced is distinct from 0 then 'sans détail'
        when received < announced then 'incomplète'
        else 'écart'
    end as statut,
    _document_id
from compared
