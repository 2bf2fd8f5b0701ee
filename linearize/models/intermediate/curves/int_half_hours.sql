-- One row per meter, direction and Paris day that has a curve of active power, with the energy of each half hour.
-- Each comes from the best curve that has it: a whole one, then the soundest, the corrected one, and by flux.
--
-- kind: keyed
-- by: pdl, jour
-- days: jour
-- batch: 10000
-- key: pdl, jour, grandeur_metier
with curves as (
    select
        pdl, jour, grandeur_metier, source, _document_id, points,
        100 * (etape_metier is distinct from 'BEST')::integer + int_sources.rank as preference,
        -- Nearly every day has one curve, which is already even.
        count(*) over (partition by pdl, jour, grandeur_metier) = 1 and list_bool_and([
            p.minutes = 30 and epoch_ms(p.debut) % 1_800_000 = 0 and p.valeur is not null for p in points
        ]) as is_even
    from int_curve_days
    join int_sources using (source)
    join documents using (_document_id)
    where grandeur_physique = 'PA' and unite = 'W' and grandeur_metier is not null
        and not is_misdated(jour, published_at, landed_at)
),

-- Half hours and the ends of steps are counted in minutes since 1970.
steps as (
    select
        * exclude (point), point.valeur as watts, point_quality(point) as quality,
        epoch_ms(point.debut) // 60_000 as first, first + point.minutes as last
    from (select * exclude (points, is_even), unnest(points) as point from curves where not is_even)
    where point.valeur is not null
),

pieces as (
    select *, least(last, half + 30) - greatest(first, half) as minutes
    from (select *, unnest(range(first - first % 30, last, 30)) as half from steps)
    where half < epoch_ms(midnight(jour + 1)) // 60_000
),

halves as (
    select
        pdl, jour, grandeur_metier, source, half, max(_document_id) as _document_id,
        try_cast(sum(watts * minutes) / 60 as decimal(18, 3)) as energie_wh,
        case when sum(minutes) < 30 then 5 when sum(minutes) > 30 then 4 else max(quality) end::tinyint as rank
    from pieces
    group by pdl, jour, grandeur_metier, source, preference, half
    qualify row_number() over (partition by pdl, grandeur_metier, half order by rank, preference) = 1
),

days as (
    select pdl, jour, grandeur_metier, source, _document_id, [
        {'debut': p.debut, 'energie_wh': (p.valeur / 2)::decimal(18, 3), 'rank': point_quality(p)} for p in points
    ] as halves
    from curves
    where is_even
    union all
    select
        pdl, jour, grandeur_metier, min(source), max(_document_id),
        list_sort(list({'debut': make_timestamptz(half * 60_000_000), 'energie_wh': energie_wh, 'rank': rank}))
    from halves
    group by pdl, jour, grandeur_metier
)

select
    *, try_cast(list_sum([h.energie_wh for h in halves]) as decimal(18, 3)) as energie_wh,
    list_max([h.rank for h in halves]) as worst,
    worst < 5 and len(halves) = 2 * hours_between(midnight(jour), midnight(jour + 1)) as is_whole
from days
