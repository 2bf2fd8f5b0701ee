-- One row per supplied meter and first of a month with no index within three
-- hours of midnight. Only the span that the flux of readings cover is looked at;
-- C15 does not count towards it, since it reports events alone.
--
-- kind: view
-- The span is needed even for one meter, so it is read where that costs least.
with covered as (
    select min(date_releve) - interval 3 hour as since, max(date_releve) + interval 3 hour as until
    from (
        select date_releve from stg_r64_values
        union all select date_releve from stg_r151 where pdl is not null
        union all select date_releve from stg_index_r15
        union all select date_releve from stg_index_r171
        union all select date_releve from stg_index_r17
        union all select date_releve from stg_index_hdm
    )
),

firsts as (
    select first
    from (select since, unnest(generate_series(date_trunc('month', since), until, interval 1 month)) as first from covered)
    where first >= since
),

-- A window, since a filter on pdl does not reach both sides of an ASOF join.
timeline as (
    select distinct pdl, date_releve, null::timestamptz as first
    from mesures_index
    where grandeur_physique = 'EA' and valeur is not null
    union all
    select distinct pdl, null::timestamptz, first
    from contrats
    join firsts on debut <= first + interval 3 hour and coalesce(fin, 'infinity') > first + interval 3 hour
),

followed as (
    select pdl, first, max(date_releve) over (
        partition by pdl order by coalesce(date_releve, first + interval 3 hour), first nulls first rows unbounded preceding
    ) as last_reading
    from timeline
)

select pdl, first::date as jour, last_reading
from followed
where first is not null and (last_reading is null or last_reading < first - interval 3 hour)
