-- One row per reading and grid that a day offers as a bound, or leaves out for a cause. A day offers its best reading
-- at midnight, and either its best in the daytime or both sides of its change.
--
-- kind: step
-- column role: midnight, daytime, avant or apres; NULL for a reading that is left out.
with changes as (
    select
        pdl, grandeur, grille, jour,
        min(date_releve) as first_at,
        arg_min(struct_pack(classes, id_calendrier, total_wh), date_releve) filter (cote = 'avant') as before,
        arg_max(struct_pack(classes, id_calendrier, total_wh), date_releve) filter (cote = 'apres') as after
    from int_change_sides
    group by all
),

-- A meter that is read at about the time of its change may show the dials of the other side.
judged as (
    select
        readings.*,
        first_at is not null as on_change_day,
        case
            when motif is not null then motif
            when cote is not null or not at_midnight or before is null or after is null then null
            when date_releve <= first_at and looks_like(readings, after, before)
                or date_releve > first_at and looks_like(readings, before, after)
                then 'it shows the dials of the other side of a change'
        end as cause
    from int_grid_readings as readings
    left join changes using (pdl, grandeur, grille, jour)
),

bests as (
    select
        grille, if(at_midnight, 'midnight', 'daytime') as role,
        arg_min(reading, (
            is_flagged, is_estimated,
            -- In the daytime, an exit's reading comes first, then an entry's.
            not at_midnight and cote is null, not at_midnight and cote is distinct from 'avant',
            abs(hours), in_kwh, not is_rectified, source_rank, is_occasional, date_releve,
            cote is distinct from 'avant', reading
        )) as reading
    from judged
    where cause is null and not (on_change_day and (cote is not null or not at_midnight))
    group by pdl, grandeur, grille, jour, at_midnight
)

select reading, grille, as_role(role) as role, null as motif from bests
union all
select reading, grille, as_role(cote), null from int_change_sides
union all
select reading, grille, null, cause from judged where cause is not null
