-- The consumption of each meter in each period. conso.go fills in the $names
-- with constants, which DuckDB can push down to the stored indexes.
with periods as (
    select
        if($whole, $from, greatest(date_trunc($unit, day)::date, $from)) as period, count(*)::integer as days,
        timezone('Europe/Paris', period::timestamp) as start, timezone('Europe/Paris', (period + days)::timestamp) as stop
    from range($from::timestamp, $to::timestamp, interval 1 day) as calendar(day)
    group by period
),

-- Every meter but those whose contracts all lie outside the range.
portfolio as (
    select pdl
    from contrats
    where coalesce(debut, '-infinity') < timezone('Europe/Paris', $to::timestamp) - interval 3 hour
        and coalesce(fin, 'infinity') > timezone('Europe/Paris', $from::timestamp) + interval 3 hour
    union
    select pdl
    from (select pdl from flux_staging.stg_conso_dials union select pdl from flux_staging.stg_conso_energies)
    anti join contrats using (pdl)
),

totals as (
    select *, null::varchar as classe_temporelle, true as first_class from flux_staging.stg_conso_intervals
),

by_class as (
    select *, row_number() over (partition by pdl, origin, debut, fin order by classe_temporelle) = 1 as first_class from flux_staging.stg_conso_classes
),

-- An interval counts only if it lies wholly inside a period. The intervals in
-- force compete with each source of energies, taken alone.
inside as (
    select
        pdl, period, days, debut, fin, quarter_debut, quarter_fin, classe_temporelle, first_class, energie_wh, qualite,
        unnest([if(in_force, 'in force', null), nullif(origin, 'index')]) as candidate
    from $intervals
    join periods on period = if($whole, $from, greatest(date_trunc($unit, jour_debut)::date, $from))
    where $chosen and energie_wh is not null and jour_debut >= $from and jour_fin <= period + days
),

classes as (
    select
        pdl, period, days, candidate, classe_temporelle, min(debut) as debut, max(fin) as fin, sum(energie_wh) as energie_wh,
        max(list_position(['réel', 'estimé', 'douteux'], qualite)) as worst,
        sum(quarter_fin - quarter_debut) filter (first_class) as covered, min(quarter_debut) as opening, max(quarter_fin) as closing
    from inside
    where candidate is not null
    group by all
),

candidates as (
    select * replace (sum(covered) over candidate as covered), max(closing) over candidate - min(opening) over candidate as span
    from classes
    window candidate as (partition by pdl, period, candidate)
),

-- Covering more than its span would mean that a source's periods overlap.
best as (
    select *, if(covered < 4 * days, 'incomplet', ['réel', 'estimé', 'douteux'][worst]) as qualite
    from candidates
    where covered <= span
    qualify rank() over (partition by pdl, period order by covered desc, candidate <> 'in force', candidate desc) = 1
)

select
    pdl, coalesce(debut, start) as debut, coalesce(fin, stop) as fin, $class
    (energie_wh::decimal(30, 3) * 0.001)::decimal(18, 3) as energie_kwh, coalesce(qualite, 'manquant') as qualite
from (select pdl from $meters union select pdl from best)
cross join periods
left join best using (pdl, period)
order by pdl, period, classe_temporelle
