-- One row per meter, day and phase in R151, R66, HDM, the portal and Data Connect: the highest power of
-- the day. The last delivery wins. A day with no value has no row. Sources overlap.
--
-- kind: series
-- by: pdl
-- days: jour
-- key: pdl, source, jour, grandeur_metier, grandeur_physique
-- not null: pdl, jour, grandeur_physique
-- column jour: The Paris day measured.
-- column horodate: Instant of the peak; R151 gives none. In the repeated autumn hour of an R66, the later one.
-- column grandeur_physique: PMA for the meter; PMA1, PMA2 and PMA3 for each phase of a three-phase one.
-- column unite: VA, or W where the flux says so, as HDM and old R151 do.
with peaks as (
    select 'flux_R66' as source, *, base_unit(unite_source) as unite
    from stg_r66
    where sent and grandeur_physique is not null
    union all by name
    select 'flux_HDM' as source, * from int_hdm_peaks
    union all by name
    select *, day_stamped as jour, instant as horodate, base_unit(unite_source) as unite
    from int_customer_points
    where sent and grandeur_physique like 'PMA%'
    union all by name
    select
        'flux_R151' as source, _document_id, pdl, day_named as jour, 'CONS' as grandeur_metier,
        'PMA' as grandeur_physique,
        in_base_unit(puissance_max, coalesce(unite_puissance, 'VA')) as valeur,
        base_unit(coalesce(unite_puissance, 'VA')) as unite,
        puissance_max as valeur_source, unite_puissance as unite_source
    from stg_r151
    where puissance_max is not null
)

select
    pdl, source, jour, horodate, grandeur_metier, grandeur_physique, valeur, unite, valeur_source, unite_source,
    _document_id
from peaks
join documents using (_document_id)
where as_pdl(pdl) is not null and jour is not null
qualify row_number() over (
    partition by pdl, source, jour, grandeur_metier, grandeur_physique
    order by
        download_rank(finest, reach, published_at, last_landed_at) desc nulls first, last_rank desc,
        valeur desc, horodate, unite_source, valeur_source
) = 1
