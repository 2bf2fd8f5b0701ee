-- The sound points of what Enedis gives customers and their apps: curves, daily energies and peaks.
--
-- kind: document
-- by: pdl
select
    *, in_base_unit(valeur_source, unite_source) as valeur, paris_day(instant) as day_stamped,
    if(is_curve(grandeur_physique), plus_minutes(instant, -minutes), midnight(day_stamped)) as debut,
    if(is_curve(grandeur_physique), instant, midnight(day_stamped + 1)) as fin
from (
    select 'flux_PORTAIL' as source, * exclude (_fault) from stg_portail
    union all by name
    select 'flux_DATACONNECT' as source, * exclude (_fault) from stg_dataconnect
)
where pdl is not null and instant is not null and grandeur_metier is not null and not is_not_daily
