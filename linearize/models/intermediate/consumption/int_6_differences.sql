-- One row per two consecutive bounds of a meter, with what each dial counted between them.
-- An index in whole kWh that is a finer one rounded down is the same index.
--
-- kind: step
with finer as (
    select
        *, last_value(to_wh ignore nulls) over (meter rows between unbounded preceding and 1 preceding) as earlier,
        case when cote is not null then
            first_value(to_wh ignore nulls) over (meter rows between 1 following and 2 following)
        end as later
    from (select *, case when meter_has_kwh and not in_kwh then dials end as to_wh from int_5_bounds)
    window meter as (partition by pdl, grandeur_metier, grandeur_physique order by date_releve, place, tie_break)
),

refined as (
    select
        * exclude (to_wh, earlier, later)
            replace (if(in_kwh, to_the_wh(dials, earlier, later, cote is not distinct from 'apres'), dials) as dials),
        in_kwh and earlier is null as never_finer
    from finer
),

pairs as (
    select *, lag({
        'instant': date_releve, 'jour': jour, 'source': source, 'cote': cote, 'motif': motif_releve, 'meter': meter,
        'in_kwh': in_kwh, 'never_finer': never_finer, 'is_estimated': is_estimated, 'near_change': near_change,
        'is_side': is_side, 'shapes': shapes, 'calendars': calendars,
        'flagged_grids': flagged_grids, 'dials': dials
    }) over (partition by pdl, grandeur_metier, grandeur_physique order by date_releve, place, tie_break) as opening
    from refined
),

compared as (
    select
        *, if(opening.never_finer and not in_kwh, to_the_wh(opening.dials, dials, dials, true), opening.dials)
            as opened,
        [d.key for d in opening.dials] as opening_keys,
        -- Two readings are subtracted on the grids where they have the same meter, calendar and classes.
        [
            grid for grid in [1, 2, 3]
            if opening.shapes[grid] = shapes[grid] and (opening.calendars[grid] <> calendars[grid]) is not true
                and (opening.source = source and opening.meter <> meter) is not true
        ] as common_grids
    from pairs
    where opening.instant < date_releve
),

indexed as (
    select *, [
        {'grid': d.grid, 'classe': d.classe, 'debut': opened[list_position(opening_keys, d.key)].wh, 'fin': d.wh}
        for d in dials if list_contains(common_grids, d.grid)
    ] as indexes
    from compared
    -- The step across a change is not consumption.
    where not (is_side and cote = 'apres' and opening.jour = jour and (
        opening.is_side and opening.cote = 'avant' and opening.motif = motif_releve
        or len(common_grids) = 0 and (at_midnight or opening.is_side)
    )) is true
)

select
    * exclude (dials, opened, opening_keys, indexes), list_transform(indexes, lambda d: struct_insert(d, value := case
    when rollover_wh is null and coalesce(coefficient, 1) = 1 then try_cast(d.fin - d.debut as decimal(18, 3))
    else try_cast(
        (d.fin - d.debut + if(d.fin < d.debut, coalesce(rollover_wh, 0), 0))::double * coalesce(coefficient, 1)
        as decimal(18, 3))
end)) as steps
from indexed
