-- What `flux conso` prints. A range of days is [first, last), cut by `unit`: day, month, year or total.
-- `grid` is NULL for the one that gives each day's energy, and `meters` a list, or NULL for all.

create macro conso_unit(unit) as case
    when lower(unit) in ('day', 'month', 'year', 'total') then lower(unit)
    else error(concat('the unit is day, month, year or total, and cannot be "', unit, '"'))
end;

create macro grid_named(name) as case
    when name is null then null
    when lower(name) in ('distributor', 'distributeur') then as_grid('distributeur')
    when lower(name) in ('supplier', 'fournisseur') then as_grid('fournisseur')
    else error(concat('the grid is distributor or supplier, and cannot be "', name, '"'))
end;

create macro among(pdl, meters) as meters is null or list_contains(meters, pdl);

create macro range_start(day, first, unit) as case conso_unit(unit)
    when 'day' then day
    when 'month' then greatest(month_of(day), first)
    when 'year' then greatest(make_date(year(day), 1, 1), first)
    else first
end;

create macro range_end(day, last, unit) as case conso_unit(unit)
    when 'day' then day + 1
    when 'month' then least(last_day(day) + 1, last)
    when 'year' then least(make_date(year(day) + 1, 1, 1), last)
    else last
end;

-- One row per meter, range and class that has energy. A class has the quality of its range, or a worse one.
create macro conso_sums(first, last, unit, grid, meters) as table
with conso_days as (
    select *, range_start(jour, first, unit) as range_start, range_end(jour, last, unit) as range_end
    from int_days
    where jour >= first and jour < last and among(pdl, meters) and energie_wh is not null
        and if(grid_named(grid) is null, is_reference, grille = grid_named(grid))
),

class_sums as (
    select
        pdl, range_start, range_end, classe,
        min(debut) as debut, max(fin) as fin, sum(energie_wh) as energie_wh, count_if(counts_day) as days,
        max(quality_within(qualite, exact_from, exact_until, range_start, range_end)) as worst
    from conso_days
    group by pdl, range_start, range_end, classe
)

select
    pdl, range_start, range_end, classe, debut, fin, energie_wh,
    range_quality(max(worst) over same_range, sum(days) over same_range, range_end - range_start) as qualite
from class_sums
window same_range as (partition by pdl, range_start);

-- Each range of the meters named, or else of all but those whose contracts lie outside it.
create macro conso_ranges(first, last, unit, meters) as table
with portfolio as (
    select unnest(meters::varchar[]) as pdl
    union
    select pdl from contrats
    where meters is null
        and coalesce(paris_day(debut), '-infinity') < last and coalesce(paris_day(fin), 'infinity') > first
    union
    select pdl from int_coverage anti join contrats using (pdl) where meters is null
),

starts as (
    select first + n::integer as day
    from range(last - first) as days(n)
    where day = range_start(day, first, unit)
)

select distinct pdl, day as range_start, range_end(day, last, unit) as range_end from portfolio, starts;

create macro conso(first, last, unit := 'total', grid := null, meters := null) as table
with conso_totals as (
    select
        pdl, range_start, range_end, min(debut) as debut, max(fin) as fin, sum(energie_wh) as energie_wh,
        max(qualite) as qualite
    from conso_sums(first::date, last::date, unit, grid, meters)
    group by pdl, range_start, range_end
)

select
    pdl, coalesce(debut, midnight(range_start)) as debut, coalesce(fin, midnight(range_end)) as fin,
    in_kwh(energie_wh) as energie_kwh, coalesce(qualite::varchar, 'manquant') as qualite
from conso_totals
full join conso_ranges(first::date, last::date, unit, meters) using (pdl, range_start, range_end)
order by pdl, range_start;

create macro conso_classes(first, last, unit := 'total', grid := null, meters := null) as table
select
    pdl, coalesce(debut, midnight(range_start)) as debut, coalesce(fin, midnight(range_end)) as fin,
    classe as classe_temporelle, in_kwh(energie_wh) as energie_kwh,
    coalesce(class_quality(qualite, energie_wh)::varchar, 'manquant') as qualite
from conso_sums(first::date, last::date, unit, grid, meters)
full join conso_ranges(first::date, last::date, unit, meters) using (pdl, range_start, range_end)
order by pdl, range_start, classe_temporelle;
