-- The readings around the days that are not ordinary. `shapes` tells the classes of each grid, and is NULL
-- for a grid that is absent, has an unreadable value, or gives the same energy on two calendars.
--
-- kind: step
with ordinary as (
    select pdl, grandeur_metier, grandeur_physique, jour_debut as jour from int_3_ordinary_days
),

-- A run of ordinary days keeps only the readings at its two ends.
inside as (
    select *, false as at_midnight from ordinary
    union all
    select *, true
    from ordinary
    semi join (select * replace (jour + 1 as jour) from ordinary) using (pdl, grandeur_metier, grandeur_physique, jour)
),

ranked as (
    select * from int_2_ranked anti join inside using (pdl, grandeur_metier, grandeur_physique, jour, at_midnight)
),

-- A dial with no class that stands at zero is unused.
named as (
    select * exclude (dials), list_transform(dials, lambda d: {
        'grid': case
            when d.grille = 'distributeur' and (d.classe_temporelle is not null or d.valeur <> 0) then 1
            when d.grille = 'fournisseur' and (d.classe_temporelle is not null or d.valeur <> 0) then 2
            when d.grille = 'totalisateur' then 3
        end::tinyint,
        'classe': case when d.grille <> 'totalisateur' then coalesce(upper(d.classe_temporelle), d.cadran) end,
        'calendar': known_calendar(d.id_calendrier),
        'wh': d.valeur, 'flag': d.vraisemblance
    }) as sent
    from ranked
),

keyed as (
    select
        *, [
            {'grid': d.grid, 'key': hash(d.grid, class_name(d.classe)) >> 8, 'classe': d.classe, 'wh': d.wh}
                for d in sent
        ]
            as dials,
        [{'grid': d.grid, 'value': d.calendar} for d in sent] as on_calendars
    from named
),

described as (
    select
        *, by_grid([{'grid': d.grid, 'value': d.key::bigint} for d in dials], 'sum') as sums,
        by_grid(on_calendars, 'max') as calendars, by_grid(on_calendars, 'min') as other_calendars,
        case when is_flagged then [d.grid for d in sent if d.flag > 0] end as flagged_grids,
        [d.grid for d in dials if d.wh is null] as unreadable_grids
    from keyed
)

select
    * exclude (sent, on_calendars, sums, other_calendars, unreadable_grids), list_transform(sums, lambda sum, grid: case
    when calendars[grid] is not distinct from other_calendars[grid] and not list_contains(unreadable_grids, grid)
    then sum::bigint
end) as shapes
from described
