-- The readings that consumption is measured between: each day's bound, both sides of a change of
-- meter or calendar, and a daytime reading where a bound is missing. `place` orders those of one instant.
--
-- kind: step
with candidates as (
    select *, case when cote is not null then true end as is_event from int_4_candidates
),

-- The few days that have an event, on which the preferred source of events is followed.
event_days as (
    select
        pdl, grandeur_metier, grandeur_physique, jour, source, date_releve, cote, motif_releve, tie_break, is_best,
        in_kwh, source_rank, shapes,
        list_sum([if(d.grid = list_position(grids(), best_grid), d.wh, null) for d in dials])
            as total
    from candidates
    semi join (select * from candidates where is_event) as events using (pdl, grandeur_metier, grandeur_physique, jour)
),

followed as (
    select *, cote is not null and source = arg_min(source, (motif_releve is distinct from 'CMAT', in_kwh, source_rank))
        filter (cote is not null) over (partition by pdl, grandeur_metier, grandeur_physique, jour) as is_side
    from event_days
    qualify is_side or is_best
),

-- Something changes if the meter is said to, if the classes of a grid do, or if the two sides of an event differ.
changes as (
    select
        *, first_value({'shapes': shapes, 'total': total, 'instant': date_releve})
            over (day order by is_side desc, date_releve, cote desc, tie_break) as first_side,
        first_value({'shapes': shapes, 'total': total, 'instant': date_releve})
            over (day order by is_side desc, date_releve desc, cote, tie_break) as last_side
    from followed
    window day as (partition by pdl, grandeur_metier, grandeur_physique, jour)
    qualify bool_or(is_side and motif_releve = 'CMAT') over day
        or min(shapes[1]) over day <> max(shapes[1]) over day or min(shapes[2]) over day <> max(shapes[2]) over day
        or count(distinct total) filter (is_side) over day > count(distinct date_releve) filter (is_side) over day
),

-- Beside a change, a bound stays only if it shows the dials that its time says it should.
placed as (
    select pdl, grandeur_metier, grandeur_physique, source, date_releve, tie_break, is_side, case
        when is_side then if(cote = 'avant', 2, 3)
        when date_releve > first_side.instant and date_releve < last_side.instant then 1
        when unlikeness(changes, first_side) <= unlikeness(changes, last_side) and date_releve <= first_side.instant
            then 1
        when unlikeness(changes, last_side) <= unlikeness(changes, first_side) and date_releve >= last_side.instant
            then 4
    end as place
    from changes
),

chosen as (
    select
        candidates.* exclude (is_event), is_side is not null as near_change, is_side is true as is_side,
        coalesce(place, 1) as place
    from candidates
    left join placed using (pdl, grandeur_metier, grandeur_physique, source, date_releve, tie_break)
    where if(placed.is_side is null, is_best, placed.place is not null)
)

-- Also leave out a reading that lacks a dial, if its neighbours fit each other.
select *, bool_or(in_kwh) over (partition by pdl, grandeur_metier, grandeur_physique) as meter_has_kwh
from chosen
window meter as (partition by pdl, grandeur_metier, grandeur_physique order by date_releve, place, tie_break)
qualify is_side or not (
    not at_midnight and lag(jour) over meter = jour and lead(jour) over meter = jour + 1
        and lead(at_midnight) over meter
    or not list_has_any(lag(shapes) over meter, shapes)
        and list_has_any(lag(shapes) over meter, lead(shapes) over meter)
) is true
