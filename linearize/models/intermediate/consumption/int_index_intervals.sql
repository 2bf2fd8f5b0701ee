-- One row per interval between two bounds of a quantity, with its energy on the best grid, and by class
-- on each sound grid. It covers the days from `jour_debut` up to `jour_borne`, that of its closing reading.
--
-- kind: series
-- by: grandeur_metier, grandeur_physique, pdl
-- days: jour_debut, jour_borne
-- cut: resumes
-- key: grandeur_metier, grandeur_physique, pdl, debut
with summed as (
    select
        *, by_grid(steps, 'sum') as totals,
        case when list_min([s.value for s in steps]) < 0 then list_distinct([s.grid for s in steps if s.value < 0]) end
            as fallen,
        [s.grid for s in steps if s.debut = 0 and s.fin > 0] as left_zero,
        -- An index in whole kWh may be up to 1 kWh short on each dial.
        if(in_kwh or opening.in_kwh, 1000 * len(steps) * coalesce(coefficient, 1), 0)::double as margin_wh
    from int_6_differences
),

-- A grid that falls gives way to a later one that does not. So does its leap back up, or the one before.
suspected as (
    select
        *, list_concat(lag(fallen) over meter, lead(fallen) over meter) as fallen_nearby,
        lag(opening.jour) over meter is distinct from opening.jour as opens_day
    from summed
    window meter as (partition by pdl, grandeur_metier, grandeur_physique order by date_releve)
),

sound as (
    select *, case
        when fallen is null and len(fallen_nearby) = 0 and len(left_zero) = 0 then common_grids
        else [
            grid for grid in common_grids
            if list_contains(fallen, grid) is not true and (
                (list_contains(fallen_nearby, grid) or list_contains(left_zero, grid))
                and totals[grid] > margin_wh + list_max([
                    totals[later] for later in common_grids if later > grid and list_contains(fallen, later) is not true
                ])
            ) is not true
        ]
    end as sound_grids
    from suspected
),

-- Every grid falls at a change of meter that lacks one of its two readings, and then tells nothing.
chosen as (
    select *, case
        when len(sound_grids) > 0 then sound_grids
        when (cote = 'apres' and motif_releve = 'CMAT' or opening.cote = 'avant' and opening.motif = 'CMAT') then []
        else common_grids
    end as grids_kept, grids_kept[1] as grid
    from sound
)

select
    pdl, grandeur_metier, grandeur_physique, opening.instant as debut, date_releve as fin,
    opening.jour as jour_debut, jour as jour_borne, at_midnight as ends_at_midnight,
    opening.jour - (cote is not distinct from 'avant' and opening.jour = jour)::integer as jour_facture,
    try_cast(totals[grid] as decimal(18, 3)) as energie_wh, grids()[grid] as grille,
    case
        when energie_wh is null then 'manquant'
        when energie_wh < 0 or list_contains(list_concat(flagged_grids, opening.flagged_grids), grid) then 'douteux'
        when is_estimated or opening.is_estimated then 'estimé'
        else 'réel'
    end as qualite,
    case when grid is null then [class_energy(null, null, null, null, null)] else [
        class_energy(grids()[s.grid], s.classe, s.value, s.debut, s.fin)
        for s in steps if list_contains(grids_kept, s.grid) and (s.grid < 3 or grid = 3)
    ] end as classes,
    calendars[1] as id_calendrier_distributeur, calendars[2] as id_calendrier_fournisseur, margin_wh,
    case when grid is not null and fallen is not null then joined(list_sort([
        format('{} fell by {:.3f} {}', coalesce(s.classe, 'the index'), -s.value::double / 1000,
            if(grandeur_physique = 'EA', 'kWh', 'kVArh'))
        for s in steps if s.value < 0 and s.grid = list_min(fallen)
    ]), ', ') end as fall,
    opening.source as source_debut, source as source_fin, _document_id,
    -- Nothing before this interval bears on it, or on those after it.
    opening.jour < jour and energie_wh is not null and fallen is null and len(fallen_nearby) = 0
        and not opening.near_change and not near_change and (opening.never_finer or not opening.in_kwh)
        and opens_day as resumes
from chosen
anti join int_3_ordinary_days as ordinary on ordinary.pdl = chosen.pdl and ordinary.debut = opening.instant
    and ordinary.grandeur_metier = chosen.grandeur_metier and ordinary.grandeur_physique = chosen.grandeur_physique
union all by name
select * from int_3_ordinary_days
order by jour_borne -- so that a night reads the last days without the others
