-- The rows of consommations, split by time class.
--
-- kind: view
-- by: pdl
-- column debut: Instant of the opening reading.
-- column fin: Instant of the closing reading.
-- column classe_temporelle: Time class, in capitals; NULL where only a total is known.
-- column energie_wh: Energy consumed in this class, in Wh; NULL if the readings cannot be subtracted.
-- column qualite: As in consommations.
-- column jour_debut: First day of the interval, as in consommations.
-- column jour_fin: The day after its last.
-- column grille: The grid used, as in consommations.
-- column _document_id: SHA-256 of the document that the closing reading comes from.
select
    pdl,
    interval_debut as debut,
    max(fin) as fin,
    classe as classe_temporelle,
    sum(energie_wh)::decimal(18, 3) as energie_wh,
    max(interval_quality)::varchar as qualite,
    min(jour) as jour_debut,
    max(jour + ends_next_day::integer) + 1 as jour_fin,
    min(grille) filter (energie_wh is not null)::varchar as grille,
    min(_document_id) as _document_id
from int_days
left join int_documents using (document)
where is_reference
group by pdl, interval_debut, classe
