-- What `flux conso` prints. A range of days is [first, last), cut by `unit`: day, month or total.
-- `grid` is NULL for each interval's own, and `meters` a list, or NULL for all.

create macro period_start(day, first, unit) as case unit
    when 'day' then day
    when 'month' then greatest(day - (dayofmonth(day) - 1)::integer, first)
    else first
end;

create macro period_end(day, last, unit) as
    case unit when 'day' then day + 1 when 'month' then least(last_day(day) + 1, last) else last end;

create macro conso_shares(first, last, unit, grid, meters) as table
with conso_intervals as (
    select * from int_consumption
    where jour_borne >= first and jour_facture < last and (meters is null or list_contains(meters, pdl))
),

conso_days as (
    select * from daily_shares(conso_intervals) where jour >= first and jour < last
)

select *, period_start(jour, first, unit) as period_start, period_end(jour, last, unit) as period_end
from on_grid(conso_days, grid);

-- Each period of the meters named, or else of all but those whose contracts lie outside the range.
create macro conso_periods(first, last, unit, meters) as table
with portfolio as (
    select unnest(meters::varchar[]) as pdl
    union
    select pdl from contrats
    where meters is null
        and coalesce(paris_day(debut), '-infinity') < last and coalesce(paris_day(fin), 'infinity') > first
    union
    select pdl from int_coverage anti join contrats using (pdl) where meters is null
)

select distinct pdl, period_start(first + n::integer, first, unit) as period_start,
    period_end(first + n::integer, last, unit) as period_end
from portfolio, (
    select n from range(last - first) as days(n)
    where first + n::integer = period_start(first + n::integer, first, unit)
);

create macro in_kwh(energie_wh) as (energie_wh::decimal(30, 3) * 0.001)::decimal(18, 3);

create macro conso(first, last, unit := 'total', grid := null, meters := null) as table
with shares as (
    select * from conso_shares(first::date, last::date, unit, grid, meters)
)

select
    pdl, coalesce(debut, midnight(period_start)) as debut, coalesce(fin, midnight(period_end)) as fin,
    in_kwh(energie_wh) as energie_kwh, coalesce(qualite, 'manquant') as qualite
from period_totals(shares)
full join conso_periods(first::date, last::date, unit, meters) using (pdl, period_start, period_end)
order by pdl, period_start;

create macro conso_classes(first, last, unit := 'total', grid := null, meters := null) as table
with shares as not materialized (
    select * from conso_shares(first::date, last::date, unit, grid, meters)
)

select
    pdl, coalesce(debut, midnight(period_start)) as debut, coalesce(fin, midnight(period_end)) as fin,
    classe_temporelle, in_kwh(energie_wh) as energie_kwh, coalesce(qualite, 'manquant') as qualite
from period_classes(shares)
full join conso_periods(first::date, last::date, unit, meters) using (pdl, period_start, period_end)
order by pdl, period_start, classe_temporelle;
