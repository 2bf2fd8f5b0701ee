-- One row per step of a load curve in R63, R50, R4x and HDM: the mean over
-- [debut, fin). The last delivery wins. A missing point has no row. Sources
-- overlap, as do the raw and the corrected curve, so never add them together.
--
-- kind: view
-- by: pdl
-- key: pdl, source, grandeur_metier, grandeur_physique, etape_metier, debut
-- not null: pdl, debut, fin, grandeur_physique
-- require: fin > debut
-- column debut: Start of the step, whichever end the flux stamps.
-- column fin: End of the step, excluded.
-- column grandeur_metier: CONS for consumption, PROD for production; NULL for an R4x voltage.
-- column grandeur_physique: PA active power, PRI and PRC inductive and capacitive reactive power, E voltage.
-- column nature_point: In R63 and R4x, how the point was obtained: B raw, R real, C corrected,
--   E estimated, H or P rebuilt, D imported, S, T, F or G outage.
-- column type_correction: In a BEST R63, Enedis's code for the method of correction.
-- column etat_complementaire: In R63, the cause when vraisemblance is 2, such as 1 outage or 6 clock correction.
with points as (
    select 'flux_R63' as source, * from stg_r63 where hour(autumn_time) is distinct from 2
    union all by name
    select 'flux_R63' as source, * from stg_r63_autumn
    union all by name
    select 'flux_R50' as source, * from stg_r50
    union all by name
    select 'flux_R4x' as source, * from stg_r4x
    union all by name
    select 'flux_HDM' as source, * from stg_hdm_courbe
),

latest as (
    select *
    from points
    join documents using (_document_id)
    where sent and pdl is not null and debut is not null and fin is not null
    qualify debut is distinct from lag(debut) over (
        partition by pdl, source, grandeur_metier, grandeur_physique, etape_metier
        order by debut, last_rank desc, entry desc, series desc, point desc
    )
),

neighbours as (
    select
        *,
        max({'fin': fin, 'last_rank': last_rank}) over (curve rows between unbounded preceding and 1 preceding) as reach,
        lead({'debut': debut, 'last_rank': last_rank}) over curve as next
    from latest
    window curve as (partition by pdl, source, grandeur_metier, grandeur_physique, etape_metier order by debut)
)

select
    pdl, source, debut, fin, grandeur_metier, grandeur_physique, etape_metier, valeur, unite, valeur_source, unite_source,
    nature_point, type_correction, vraisemblance, etat_complementaire, _document_id
from neighbours
-- A later delivery may have another step: it also replaces the steps that it overlaps.
where (reach.fin > debut and reach.last_rank > last_rank) is not true
    and (next.debut < fin and next.last_rank > last_rank) is not true
