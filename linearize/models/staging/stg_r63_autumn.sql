-- The R63 points stamped in the hour that autumn repeats, each moved to the
-- occurrence that the order of the rows shows. This is apart from stg_r63
-- because a slice may end in the middle of that hour.
--
-- kind: document
with night as (
    select
        * exclude (_fault),
        {'document': _document_id, 'entry': entry, 'series': series, 'pdl': pdl, 'metier': grandeur_metier,
         'physique': grandeur_physique, 'etape': etape_metier, 'day': autumn_time::date} as curve,
        min(point) filter (hour(autumn_time) = 1) over (partition by curve) as point_before,
        min(point) filter (hour(autumn_time) = 3) over (partition by curve) as point_after
    from stg_r63
    where autumn_time is not null
),

-- A file may have been sorted newest first.
repeated as (
    select *, case when point_after < point_before then -point else point end as turn
    from night
    where hour(autumn_time) = 2
),

counted as (
    select
        *,
        count(*) over (partition by curve, autumn_time) as copies,
        row_number() over (partition by curve, autumn_time order by turn) as copy,
        autumn_time <= lag(autumn_time) over (partition by curve order by turn) as goes_back
    from repeated
),

-- A stamp that comes once is placed by where the clock goes back, or else by
-- the side on which the curve goes on. Failing both, it is reported.
placed as (
    select
        *,
        min(turn) filter (goes_back) over (partition by curve) as first_winter_turn,
        case
            when copies > 1 then copy % 2 = 0
            when first_winter_turn is not null then turn >= first_winter_turn
            when (point_before is null) <> (point_after is null) then point_before is null
        end as winter
    from counted
)

select
    _document_id, entry, series, point, pdl, grandeur_metier, grandeur_physique, etape_metier,
    plus_minutes(debut, case when winter then 0 else -60 end) as debut,
    plus_minutes(fin, case when winter then 0 else -60 end) as fin,
    sent, valeur, unite, valeur_source, unite_source, nature_point, type_correction, vraisemblance, etat_complementaire,
    case
        when copy = 3 then 'Horodate ' || autumn_time || ' comes ' || copies || ' times: read as summer and winter time in turn, the last of each kept'
        when winter is null and sent then 'Horodate ' || autumn_time || ' comes once in the repeated hour: read as summer time'
    end as _fault
from placed
