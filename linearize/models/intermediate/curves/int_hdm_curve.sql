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

spaced as (
    select _document_id, block, horodate, (epoch(horodate) - epoch(lag(horodate) over stamps))::bigint // 60 as gap
    from (select distinct _document_id, block, horodate from typed where horodate is not null)
    window stamps as (partition by _document_id, block order by horodate)
),

-- Steps of 5 or 10 minutes are a large meter's, which stamps their start, unless the file is the household
-- portal's, or runs as Linky's does: from just after a midnight or, in an export of SGE, also up to one.
curves as (
    select
        _document_id, block,
        quantile_disc(gap, 0.5) filter (gap <= 60) as usual_gap,
        strftime(min(horodate), '%H%M') as first_stamp, strftime(max(horodate), '%H%M') as last_stamp
    from spaced
    group by _document_id, block
),

-- The gaps that could be a step: two before each stamp and two after it.
gaps as (
    select
        _document_id, block, horodate, lag(step) over stamps as before_2, step as before_1,
        lead(step) over stamps as after_1, lead(step, 2) over stamps as after_2
    from (select *, case when gap in (5, 10, 15, 30, 60) then gap end as step from spaced)
    window stamps as (partition by _document_id, block order by horodate)
),

-- A point's own gap is its step if a neighbour's is the same. Otherwise the gap
-- may hold missing points, which the step must not cover.
stepped as (
    select
        *,
        file_name ilike 'enedis_conso%' or first_stamp <> '0000' and last_stamp = '0000'
            or first_stamp = '0010' and file_name not ilike '%hdm%' as is_linky,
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
        *, plus_minutes(horodate, if(ends_step, -minutes, 0)) as debut, in_base_unit(valeur_source, unit) as valeur
    from stepped
)

select
    _document_id, block as entry, 0 as series, pdl, paris_day(debut) as jour, grandeur_metier,
    power_code(grandeur_physique) as grandeur_physique, etape_metier, unite_source, base_unit(unit) as unite,
    bool_and(ends_step) as ends_step,
    list_sort(list(curve_point(debut, minutes, valeur, valeur_source, null, null, null, null, placed.entry))
        filter (v is not null and minutes is not null)) as points,
    'line ' || placed.entry || ': ' || faults(
        needed('Horodate', d, horodate), bad_measure('Valeur', v, 'Unite', unit, valeur_source, valeur),
        case when v is not null and horodate is not null and minutes is null
            then 'the step is not given, and no other point shows it' end
    ) as _fault
from placed
group by all
