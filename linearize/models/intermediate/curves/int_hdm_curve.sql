-- One row per Paris day of an HDM load curve, with its points. The file seldom gives its step, which
-- may change, so a step is read from the spacing of the stamps.
--
-- kind: document
-- by: pdl
with cells as (
    select
        _document_id, file_name, block, entry, pdl, grandeur_metier, grandeur_physique, etape_metier, unite_source,
        declared_minutes, cell(line, names, 'horodate') as d, cell(line, names, 'valeur') as v,
        coalesce(unite_source, case grandeur_physique when 'EA' then 'W' when 'E' then 'V' else 'VAr' end) as unit
    from stg_hdm
    where content = 'courbe'
),

typed as (
    select *, certain_instant(d, instant) as horodate
    from (select *, as_instant(d) as instant, as_decimal(csv_number(v, unit)) as valeur_source from cells)
),

stamps as (
    select _document_id, block, horodate, bool_or(v is not null) as has_value
    from typed
    where horodate is not null
    group by all
),

spaced as (
    select *, (epoch(horodate) - epoch(lag(horodate) over in_order))::bigint // 60 as gap
    from stamps
    window in_order as (partition by _document_id, block order by horodate)
),

-- The gaps that could be a step: two before each stamp and two after it.
gaps as (
    select
        *, lag(step) over in_order as before_2, step as before_1,
        lead(step) over in_order as after_1, lead(step, 2) over in_order as after_2
    from (select *, case when gap in (5, 10, 15, 30, 60) then gap end as step from spaced)
    window in_order as (partition by _document_id, block order by horodate)
),

-- Only Linky has steps above 10 minutes. Three in a row show it. Two, or some with no value, may be holes.
curves as (
    select
        _document_id, block,
        quantile_disc(gap, 0.5) filter (gap <= 60) as usual_gap,
        strftime(min(horodate), '%H%M') as first_stamp, strftime(max(horodate), '%H%M') as last_stamp,
        bool_or(has_value and before_1 > 10 and before_2 = before_1 and after_1 = before_1) is true as has_long_steps,
        min(horodate) filter (before_1 > 10 and after_1 = before_1) as first_long_step
    from gaps
    group by _document_id, block
),

-- Steps of 5 or 10 minutes are a large meter's, which stamps their start, unless the file is the household portal's,
-- has longer ones too, or runs as Linky's does: from just after a midnight or, in an export of SGE, also up to one.
-- A point's own gap is its step if a neighbour's is the same. Otherwise the gap
-- may hold missing points, which the step must not cover.
stepped as (
    select
        *,
        file_name ilike 'enedis_conso%' or first_stamp <> '0000' and last_stamp = '0000'
            or first_stamp = '0010' and file_name not ilike '%hdm%'
            or has_long_steps and declared_minutes is null as is_linky,
        coalesce(declared_minutes, usual_gap) > 10
            or is_linky and coalesce(declared_minutes, usual_gap) = 10 as ends_step,
        case when ends_step then before_1 else after_1 end as own,
        case when ends_step then after_1 else after_2 end as next,
        case when ends_step then before_2 else before_1 end as previous,
        case
            when declared_minutes is not null then least(declared_minutes, own)
            when own in (previous, next) then own
            else least(own, coalesce(next, previous, usual_gap))
        end::integer as minutes
    from typed
    left join gaps using (_document_id, block, horodate)
    left join curves using (_document_id, block)
),

placed as (
    select
        *, plus_minutes(horodate, if(ends_step, -minutes, 0)) as debut, in_base_unit(valeur_source, unit) as valeur,
        min(resolution(v, unit)) filter (v is not null) over download as finest,
        max(horodate) filter (v is not null) over download as reach
    from stepped
    window download as (partition by _document_id, pdl, grandeur_metier, grandeur_physique)
)

select
    _document_id, block as entry, 0 as series, pdl, paris_day(debut) as jour, grandeur_metier,
    power_code(grandeur_physique) as grandeur_physique, etape_metier, unite_source, base_unit(unit) as unite,
    bool_and(ends_step) as ends_step, finest, reach,
    list_sort(list(curve_point(debut, minutes, valeur, valeur_source, null, null, null, null, placed.entry))
        filter (v is not null and minutes is not null)) as points,
    'line ' || placed.entry || ': ' || faults(
        needed('Horodate', d, horodate), bad_measure('Valeur', v, 'Unite', unit, valeur_source, valeur),
        case when v is not null and horodate is not null and minutes is null
            then 'the step is not given, and no other point shows it' end,
        case when horodate = first_long_step and not ends_step
            then 'longer steps among short ones: each stamp is read as a start, which is a step late for a Linky' end
    ) as _fault
from placed
group by all
