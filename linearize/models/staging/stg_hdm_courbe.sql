-- One row per point of an HDM load curve. The file seldom gives its step, which
-- may change, so a step is read from the spacing of the stamps.
--
-- kind: document
with cells as (
    select
        _document_id, block, entry, pdl, grandeur_metier, grandeur_physique, etape_metier, unite_source, declared_minutes,
        cell(line, names, 'horodate') as d, cell(line, names, 'valeur') as v,
        coalesce(unite_source, case grandeur_physique when 'EA' then 'W' when 'E' then 'V' else 'VAr' end) as unit
    from stg_hdm
    where content = 'courbe'
),

typed as (
    select *, certain_instant(d, instant) as horodate
    from (select *, as_instant(d) as instant, case when not maybe_thousands(v, unit) then as_decimal(v) end as valeur_source from cells)
),

spaced as (
    select _document_id, block, horodate, (epoch(horodate) - epoch(lag(horodate) over stamps))::bigint // 60 as gap
    from (select distinct _document_id, block, horodate from typed where horodate is not null)
    window stamps as (partition by _document_id, block order by horodate)
),

-- Steps of 5 or 10 minutes are a large meter's, which stamps their start, unless
-- the curve runs as Linky's does, from just after a midnight to a midnight.
curves as (
    select
        _document_id, block,
        quantile_disc(gap, 0.5) filter (gap <= 60) as usual_gap,
        strftime(min(horodate), '%H%M') <> '0000' and strftime(max(horodate), '%H%M') = '0000' as runs_as_linky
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
        coalesce(declared_minutes, usual_gap) > 10 or (runs_as_linky and coalesce(declared_minutes, usual_gap) = 10) as ends_step,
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
)

select
    _document_id, block as entry, 0 as series, entry as point, pdl, grandeur_metier, power_code(grandeur_physique) as grandeur_physique, etape_metier,
    plus_minutes(horodate, case when ends_step then -minutes else 0 end) as debut, plus_minutes(debut, minutes) as fin,
    v is not null as sent, in_base_unit(valeur_source, unit) as valeur, base_unit(unit) as unite, valeur_source, unite_source,
    'line ' || point || ': ' || faults(
        needed('Horodate', d, horodate), measure_fault('Valeur', v, 'Unite', unit, valeur_source, valeur),
        case when v is not null and horodate is not null and minutes is null then 'the step is not given, and no other point shows it' end
    ) as _fault
from stepped
