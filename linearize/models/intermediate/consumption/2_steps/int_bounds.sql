-- One row per reading and grid that consumption is measured from. `bound` numbers those of a grid in time.
--
-- kind: step
-- column classes: The same number for two bounds that have the same classes.
-- column opens_day: It is the first of its day.
-- column precedes_change: It is known to come before that day's change.
with offered as (
    select
        pdl, grandeur, grille, jour, date_releve, role,
        sum(hash(classe) >> 8)::bigint as classes,
        max(id_calendrier) as id_calendrier,
        bool_or(is_flagged) as is_flagged,
        any_value(is_estimate(nature)) as is_estimated,
        any_value(in_kwh) as in_kwh,
        any_value(is_daily) as is_daily,
        any_value(is_rectified) as is_rectified,
        any_value(at_midnight) as at_midnight,
        any_value(is_event) as is_event,
        any_value(case when meter is not null then {'source': source_rank, 'serial': meter} end) as meter,
        any_value(last_cmat) as last_cmat
    from int_day_indexes
    where role is not null
    group by pdl, grandeur, grille, jour, date_releve, role
),

with_neighbours as (
    select
        *,
        lag(classes) over grid = lead(classes) over grid
            and coalesce(lag(id_calendrier) over grid = lead(id_calendrier) over grid, true) as neighbours_fit,
        lag(classes) over grid <> classes or lag(id_calendrier) over grid <> id_calendrier as has_other_dials,
        lag(if(is_daily and not is_flagged, jour, null)) over grid = jour
            and lead(if(is_daily and not is_flagged and role = 'midnight', jour, null)) over grid = jour + 1
            as between_midnights,
        role = 'avant' or (lead(if(role = 'avant', jour, null)) over grid = jour) is true as precedes_change,
        lag(jour) over grid is distinct from jour as opens_day
    from offered
    window grid as (partition by pdl, grandeur, grille order by jour, date_releve, role)
)

select
    row_number() over (order by pdl, grandeur, grille, jour, date_releve, role) as bound,
    pdl, grandeur, grille, jour, date_releve, role, opens_day, precedes_change, classes, id_calendrier,
    is_flagged, is_estimated, in_kwh, is_daily, is_rectified, at_midnight, is_event, meter, last_cmat
from with_neighbours
-- A daytime reading serves only where a sound daily one lacks. One that lacks a dial is passed over.
where (neighbours_fit and (role = 'daytime' and between_midnights or has_other_dials and not is_event)) is not true
