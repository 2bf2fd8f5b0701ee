-- One row per interval between two readings of a meter, with the active energy consumed. A meter's rows never
-- overlap, so they can be added. Days with no reading lie inside one longer row, which consommations_jour shares
-- out. Where there is no index, the rows come from energies and courbes.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, debut
-- column debut: Instant of the opening reading.
-- column fin: Instant of the closing reading.
-- column energie_wh: Energy consumed, in Wh; NULL if the readings cannot be subtracted. Negative if the index fell.
-- column qualite: réel, estimé, douteux (flagged by Enedis, next to a fall, or beyond the subscribed power) or
--   manquant. A part of a longer measure is proraté, and a day with part of its curve incomplet.
-- column jour_debut: First day of the interval. A reading within three hours of midnight counts as at midnight, so
--   group on this, not on debut.
-- column jour_fin: The day after its last.
-- column grille: The grid used: the first sound one of distributeur, fournisseur and totalisateur.
-- column source_debut: The flux of the opening reading.
-- column source_fin: The flux of the closing reading.
-- column _document_id: SHA-256 of the document that the closing reading comes from.
with intervals as (
    select
        pdl,
        interval_debut as debut,
        max(fin) as fin,
        sum(energie_wh)::decimal(18, 3) as energie_wh,
        max(interval_quality)::varchar as qualite,
        min(jour) as jour_debut,
        max(jour + ends_next_day::integer) + 1 as jour_fin,
        min(grille) filter (energie_wh is not null)::varchar as grille,
        min(source_debut) as opening_rank,
        min(source_fin) as closing_rank,
        min(document) as document
    from int_days
    where is_reference
    group by pdl, interval_debut
)

select
    pdl, debut, fin, energie_wh, qualite, jour_debut, jour_fin, grille,
    opening.source as source_debut, closing.source as source_fin, _document_id
from intervals
left join int_sources as opening on opening.rank = opening_rank
left join int_sources as closing on closing.rank = closing_rank
left join int_documents using (document)
