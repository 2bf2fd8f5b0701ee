-- One row per step of a load curve in R63, R50, R4x, HDM, the portal and Data Connect: the mean over
-- [debut, fin). The last delivery wins. A missing point has no row. Sources
-- overlap, as do the raw and the corrected curve, so never add them together.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, source, grandeur_metier, grandeur_physique, etape_metier, debut
-- column debut: Start of the step, whichever end the flux stamps.
-- column fin: End of the step, excluded.
-- column grandeur_metier: CONS for consumption, PROD for production; NULL for an R4x voltage.
-- column grandeur_physique: PA active power, PRI and PRC inductive and capacitive reactive power, E voltage.
-- column nature_point: In R63 and R4x, how the point was obtained: B raw, R real, C corrected,
--   E estimated, H or P rebuilt, D imported, S, T, F or G outage.
-- column type_correction: In a BEST R63, Enedis's code for the method of correction.
-- column etat_complementaire: In R63, the cause when vraisemblance is 2, such as 1 outage or 6 clock correction.
select
    pdl, source, point.debut, to_timestamp(epoch(point.debut) + 60 * point.minutes::integer) as fin,
    grandeur_metier, grandeur_physique, etape_metier, point.valeur, unite, point.valeur_source, unite_source,
    point.nature_point, point.type_correction, point.vraisemblance, point.etat_complementaire, _document_id
from (select * exclude (points), unnest(points) as point from int_curve_days)
