-- The readings in force of the two largest flux, each with its dials in a list. They are stored once,
-- as staged, but for the few that came more than once.
--
-- kind: view
-- by: pdl
with r64 as (
    select * exclude (entry, header, lead, from_csv, is_placed, has_twins), false as is_partial
    from int_r64_readings
    anti join int_r64_repeats using (pdl, date_releve)
    where is_placed
    union all by name
    select * exclude (share) from int_r64_repeats
),

r151 as (
    select
        pdl, date_releve, jour, grandeur_metier, grandeur_physique, unite, unite_source, dials, dial_set, is_flagged,
        _document_id
    from stg_r151
    anti join int_r151_repeats using (pdl, date_releve)
    where is_placed
    union all by name
    select * from int_r151_repeats
)

select
    *, 'flux_R64' as source, case type_releve when 'AV' then 'avant' when 'AP' then 'apres' end as cote,
    case when etape_metier = 'CORR' then 'corrigé' else 'réel' end as nature
from r64
union all by name
select *, 'flux_R151' as source, 'réel' as nature, false as is_partial from r151 where dial_set is not null
