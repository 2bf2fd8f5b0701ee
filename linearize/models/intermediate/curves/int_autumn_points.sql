-- The points stamped with no offset in the hour that autumn repeats, each moved to the
-- occurrence that the order of the rows shows. This is apart from stg_r63
-- because a slice may end in the middle of that hour.
--
-- kind: document
-- by: pdl
with stamped as (
    select 'flux_R63' as source, * exclude (_fault) from stg_r63
    union all by name
    select * from int_customer_curves
),

night as (
    select
        *,
        {'document': _document_id, 'entry': entry, 'pdl': pdl, 'metier': grandeur_metier,
         'physique': grandeur_physique, 'etape': etape_metier, 'day': autumn_time::date} as curve,
        min(autumn_point) filter (hour(autumn_time) = 1) over (partition by curve) as point_before,
        min(autumn_point) filter (hour(autumn_time) = 3) over (partition by curve) as point_after
    from stamped
    where autumn_time is not null
),

-- A file may have been sorted newest first.
repeated as (
    select *, case when point_after < point_before then -autumn_point else autumn_point end as position
    from night
    where hour(autumn_time) = 2
),

counted as (
    select
        *,
        count(*) over (partition by curve, autumn_time) as copies,
        row_number() over (partition by curve, autumn_time order by position) as copy,
        autumn_time <= lag(autumn_time) over (partition by curve order by position) as goes_back
    from repeated
),

-- A stamp that comes once is placed by where the clock goes back, or else by
-- the side on which the curve goes on. Failing both, it is reported.
placed as (
    select
        *,
        min(position) filter (goes_back) over (partition by curve) as first_in_winter,
        case
            when copies > 1 then copy % 2 = 0
            when first_in_winter is not null then position >= first_in_winter
            when (point_before is null) <> (point_after is null) then point_before is null
        end as winter
    from counted
)

select
    _document_id, source, entry, series, pdl, jour, grandeur_metier, grandeur_physique, etape_metier, unite_source,
    finest, reach,
    [struct_update(p, debut := plus_minutes(p.debut, if(winter, 0, -60))) for p in points] as points,
    case
        when copy = 3 then 'Horodate ' || autumn_time || ' comes ' || copies
            || ' times: read as summer and winter time in turn, the last of each kept'
        when winter is null and points is not null
            then 'Horodate ' || autumn_time || ' comes once in the repeated hour: read as summer time'
    end as _fault
from placed
