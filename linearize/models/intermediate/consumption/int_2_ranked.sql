-- The readings that may bound consumption: each day's best at midnight, its best in the daytime,
-- and those before and after its events.
--
-- kind: step
with bests as (
    select pdl, grandeur_metier, grandeur_physique, true as is_best, unnest(arg_min(
        struct_pack(source_rank, date_releve, tie_break),
        (
            is_flagged, is_estimated, abs(hours), in_kwh, best_grid, source_rank, is_occasional, date_releve,
            cote is distinct from 'avant', cote is null, tie_break
        )
    ))
    from int_1_readings
    group by pdl, grandeur_metier, grandeur_physique, jour, at_midnight
)

select * replace (is_best is true as is_best)
from int_1_readings
left join bests using (pdl, grandeur_metier, grandeur_physique, source_rank, date_releve, tie_break)
where is_best or cote is not null
