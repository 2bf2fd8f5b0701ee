-- One row per interval between two readings of a meter, with the active energy
-- consumed. A meter's rows never overlap, so they can be added. Days with no
-- reading lie inside one longer row: `flux conso` and periodes share it out. Where there is
-- no index, the rows come from energies, then from whole days of courbes.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, debut
-- column debut: Instant of the opening reading.
-- column fin: Instant of the closing reading.
-- column energie_wh: Energy consumed, in Wh; NULL if the readings share no grid. It is negative if the index fell.
-- column qualite: réel, estimé, douteux (flagged by Enedis, falling, or beyond the subscribed power) or manquant. What
--   is left of an energy that the indexes measure in part may be proraté.
-- column jour_debut: First day of the interval. A reading within three hours of midnight counts as at midnight, so
--   group on this, not on debut.
-- column jour_fin: The day after its last.
-- column grille: The grid used: distributeur, else fournisseur, else totalisateur.
-- column source_debut: The flux of the opening reading.
-- column source_fin: The flux of the closing reading.
-- column _document_id: SHA-256 of the document that the closing reading comes from.
select
    pdl, debut, fin, energie_wh, qualite, jour_debut,
    case when ends_at_midnight and jour_borne > jour_debut then jour_borne else jour_borne + 1 end as jour_fin,
    grille, source_debut, source_fin, _document_id
from int_consumption
