-- One row per reading and grid taken just before or just after a change of meter or calendar. If one grid changes,
-- all are split there.
--
-- kind: step
with on_event_days as (
    select *
    from int_grid_readings
    semi join (select pdl, jour from int_readings where cote is not null) using (pdl, jour)
    where motif is null and (cote is not null or at_midnight)
),

-- Each flux times an event in its own way, so one is followed for the whole day: one that has both sides.
by_flux as (
    select
        *,
        min(cote) over flux <> max(cote) over flux as has_both_sides,
        bool_or(motif_releve = 'CMAT') over flux is true as names_new_meter,
        bool_or(is_flagged) over flux as has_a_flag
    from on_event_days
    where cote is not null
    window flux as (partition by pdl, grandeur, grille, jour, source_rank)
),

sides as (
    select *
    from by_flux
    qualify source_rank = first_value(source_rank) over (
        partition by pdl, grandeur, grille, jour, cote
        order by not has_both_sides, has_a_flag, not names_new_meter, in_kwh, not is_rectified, source_rank
    )
),

changes as (
    select pdl, grandeur, jour from sides where motif_releve = 'CMAT'
    union
    select pdl, grandeur, jour
    from (select * from sides union all by name select * from on_event_days where cote is null)
    group by pdl, grandeur, jour, grille
    having min(classes) <> max(classes) or min(id_calendrier) <> max(id_calendrier)
    union
    -- An index that jumps across one event is another meter's.
    select pdl, grandeur, jour
    from sides
    group by pdl, grandeur, jour, grille, motif_releve
    having abs(max(total_wh) filter (cote = 'avant') - max(total_wh) filter (cote = 'apres')) >= 1000 * max(dials)
)

select reading, pdl, grandeur, grille, jour, date_releve, cote, classes, id_calendrier, total_wh
from sides
semi join changes using (pdl, grandeur, jour)
qualify reading = min(reading) over (partition by pdl, grandeur, grille, date_releve, cote)
