-- One row per supplied meter and first of a month with no index within three
-- hours of midnight. Only the span that the flux of readings cover is looked at;
-- C15 does not count towards it, since it reports events alone.
--
-- kind: view
with indexes as not materialized (
    select pdl, source, date_releve
    from mesures_index
    where grandeur_physique = 'EA' and valeur is not null
),

covered as (
    select min(date_releve) - interval 3 hour as since, max(date_releve) + interval 3 hour as until
    from indexes
    where source <> 'flux_C15'
),

firsts as (
    select first
    from (select since, unnest(generate_series(date_trunc('month', since), until, interval 1 month)) as first from covered)
    where first >= since
),

due as (
    select distinct pdl, first, first + interval 3 hour as latest
    from contrats
    join firsts on debut <= first + interval 3 hour and coalesce(fin, 'infinity') > first + interval 3 hour
),

readings as (
    select distinct pdl, date_releve from indexes
)

select due.pdl, first::date as jour, date_releve as last_reading
from due
asof left join readings on due.pdl = readings.pdl and latest >= date_releve
where date_releve is null or date_releve < first - interval 3 hour
