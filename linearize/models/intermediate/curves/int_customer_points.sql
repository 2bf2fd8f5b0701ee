-- The sound points of what Enedis gives customers and their apps: curves, daily energies and peaks.
--
-- kind: document
-- by: pdl
select
    *, in_base_unit(valeur_source, unite_source) as valeur, paris_day(instant) as day_stamped,
    case
        when stamps_start then instant
        when is_curve(grandeur_physique) then plus_minutes(instant, -minutes)
        else midnight(day_stamped)
    end as debut,
    if(is_curve(grandeur_physique), plus_minutes(debut, minutes), midnight(day_stamped + 1)) as fin,
    min(resolution) filter (sent) over download as finest, max(instant) filter (sent) over download as reach
from (
    select 'flux_PORTAIL' as source, * exclude (_fault) from stg_portail
    union all by name
    select 'flux_DATACONNECT' as source, * exclude (_fault) from stg_dataconnect
)
where pdl is not null and instant is not null and grandeur_metier is not null and not is_not_daily
window download as (partition by _document_id, pdl, grandeur_metier, grandeur_physique)
