-- The days of éCO2mix that are missing or have holes. A whole day has 12 regions
-- at 46 half-hours or more.
with days as (
    select date, count(*) filter (consommation is not null and minute(date_heure) % 30 = 0) as measures
    from flux_enedis.flux_eco2mix
    group by date
),

short as (
    select day::date as day
    from (select unnest(generate_series(min(date), max(date), interval 1 day)) as day from days)
    anti join (from days where measures >= 12 * 46) on day = date
)

select 'eco2mix', format('{} day(s) missing or with holes, from {} to {}', count(*), min(day), max(day)),
    format('`flux run eco2mix --since {} --until {}`', min(day), max(day) + 1), max(day)::timestamptz
from (select day, day - row_number() over (order by day)::integer as stretch from short)
group by stretch
order by stretch
