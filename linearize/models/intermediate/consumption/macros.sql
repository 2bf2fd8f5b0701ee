-- Rules that turn intervals into the consumption of a period. docs/rules.md states them.

create macro qualities() as ['réel', 'proraté', 'estimé', 'douteux', 'incomplet', 'manquant'];

create macro quality_rank(qualite) as list_position(qualities(), qualite);

create macro grids() as ['distributeur', 'fournisseur', 'totalisateur'];

-- One spelling for each time class: R171 abbreviates what R17 and C12 write out.
create macro class_name(classe) as case classe
    when 'P' then 'POINTE' when 'HPD' then 'HPDEMISAISON' when 'HCD' then 'HCDEMISAISON' else classe
end;

create macro class_energy(grille, classe, energie_wh, index_debut_wh, index_fin_wh) as {
    'grille': as_grid(grille), 'classe_temporelle': classe::varchar,
    'energie_wh': try_cast(energie_wh as decimal(18, 3)),
    'index_debut_wh': index_debut_wh::decimal(18, 3), 'index_fin_wh': index_fin_wh::decimal(18, 3)
};

create macro grid_energy(classes, grid) as
    try_cast(list_sum([if(c.grille is not distinct from grid, c.energie_wh, null) for c in classes]) as decimal(18, 3));

-- The energy of the first days of an interval, in whole Wh until the last.
create macro energy_after(energie_wh, days, of_days) as
    case when days = of_days then energie_wh else (trunc(energie_wh)::bigint * days // of_days)::decimal(18, 3) end;

-- The share of the days after `before`, up to `after`. Shares add up to the interval, to the Wh.
create macro share(energie_wh, before, after, of_days) as
    energy_after(energie_wh, after, of_days) - energy_after(energie_wh, before, of_days);

-- One row per interval and day, with that day's share. An interval within one day does not cover it.
-- `jour_facture` is the day that it is billed with: the eve, for the hours before an event's closing reading.
create macro daily_shares(intervals) as table
with spread as (
    select *, greatest(jour_borne - jour_debut, 1) as days, unnest(range(days))::integer as nth
    from query_table(intervals)
),

shared as (
    select * replace (case when days = 1 then classes else list_transform(classes, lambda c: class_energy(
        c.grille, c.classe_temporelle, share(c.energie_wh, nth, nth + 1, days),
        if(nth = 0, c.index_debut_wh, null), if(nth + 1 = days, c.index_fin_wh, null)
    )) end as classes)
    from spread
)

select
    * replace (
        if(days = 1, energie_wh, grid_energy(classes, grille)) as energie_wh, jour_facture + nth as jour_facture,
        if(nth = 0, debut, midnight(jour_debut + nth)) as debut,
        if(nth + 1 = days, fin, midnight(jour_debut + nth + 1)) as fin
    ),
    jour_debut + nth as jour, jour_borne > jour_debut as covers_day
from shared;

-- Daily shares on one grid alone, or on the one that each was measured on if `grid` is NULL.
-- The minute between a midnight and an event may lack the grid, having no energy.
create macro on_grid(shares, grid) as table
select * replace (
    coalesce(grid, grille) as grille,
    case
        when grid is null or grid = grille then energie_wh
        else coalesce(grid_energy(classes, grid), if(energie_wh = 0 and not covers_day, 0, null))
    end as energie_wh
)
from query_table(shares);

-- The quality of a period [first, last), as an aggregate of its daily shares.
create macro period_quality(energie_wh, qualite, covers_day, jour_debut, jour_borne, first, last) as case
    when count(energie_wh) = 0 then 'manquant'
    when count(energie_wh) < count(*) or count_if(covers_day) < last - first then 'incomplet'
    else qualities()[greatest(
        max(quality_rank(qualite)), if(bool_or(covers_day and (jour_debut < first or jour_borne > last)), 2, 1)
    )]
end;

-- One row per meter and period, from daily shares that also have `period_start` and `period_end`.
create macro period_totals(shares) as table
select
    pdl, period_start, period_end,
    min(debut) filter (energie_wh is not null) as debut, max(fin) filter (energie_wh is not null) as fin,
    sum(energie_wh)::decimal(18, 3) as energie_wh,
    period_quality(energie_wh, qualite, covers_day, jour_debut, jour_borne, period_start, period_end) as qualite
from query_table(shares)
group by pdl, period_start, period_end;

-- The same by time class, on the grid of each share. A class whose index fell is doubtful.
create macro period_classes(shares) as table
with classes as (
    select
        pdl, period_start, period_end, class_name(class.classe_temporelle) as classe_temporelle,
        sum(class.energie_wh)::decimal(18, 3) as energie_wh, bool_or(has_fall and class.energie_wh < 0) as fell,
        min(debut) as debut, max(fin) as fin
    from (
        select pdl, period_start, period_end, debut, fin, grille, fall is not null as has_fall, unnest(classes) as class
        from query_table(shares)
    )
    where class.grille is not distinct from grille and class.energie_wh is not null
    group by all
)

select
    pdl, period_start, period_end, classes.debut, classes.fin, classe_temporelle, classes.energie_wh,
    if(fell and quality_rank(qualite) < 4, 'douteux', qualite) as qualite
from period_totals(shares) as totals
left join classes using (pdl, period_start, period_end);
