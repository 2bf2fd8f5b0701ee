-- The indexes of R64 that are in force.
--
-- kind: view
-- by: pdl
with in_force as (
    select * from stg_r64_values anti join stg_r64_repeats using (pdl, date_releve)
    union all
    select * from stg_r64_repeats
)

select
    * exclude (entry), 'flux_R64' as source,
    case type_releve when 'AV' then 'avant' when 'AP' then 'apres' end as cote,
    if(etape_metier = 'CORR', 'corrigé', 'réel') as nature
from in_force
