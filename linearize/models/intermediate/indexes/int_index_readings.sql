-- The readings in force of the two largest flux, each with its dials in a list.
--
-- kind: view
-- by: pdl
select
    * exclude (share), 'flux_R64' as source,
    case type_releve when 'AV' then 'avant' when 'AP' then 'apres' end as cote,
    case when etape_metier = 'CORR' then 'corrigé' else 'réel' end as nature
from int_index_r64
union all by name
select *, 'flux_R151' as source, 'réel' as nature, false as is_partial from int_index_r151
