-- What `flux month` prints and records. `meters` is a list, or NULL for all.

create macro worst(one, other) as qualities()[greatest(quality_rank(one), quality_rank(other))];

create macro grid_bit(grille) as case grille when 'distributeur' then 1 when 'fournisseur' then 2 else 4 end::tinyint;

create macro among(pdl, meters) as meters is null or list_contains(meters, pdl);

-- The figures of some periods, as a closing keeps them: a row for each grid and class, or one if there is none.
create macro billed_figures(periods) as table
select
    mois, pdl, ref_situation_contractuelle, jour_debut, jour_fin, puissance_souscrite_kva,
    formule_tarifaire_acheminement, class.grille, class.classe_temporelle, class.energie_wh, class.energie_fournie_wh,
    coalesce(class.qualite, qualite) as qualite
from (select * exclude (classes), unnest(coalesce(classes, [null])) as class from query_table(periods));

create macro month_closing(month, meters := null) as table
with closing as (select * from int_billed where mois = month and among(pdl, meters))
select * from billed_figures(closing);

-- `grid` is one grid, 'both', or NULL for each period's best.
create macro month_classes(month, grid := null, meters := null) as table
select *, in_kwh(energie_wh) as energie_kwh
from periodes_par_classe
where mois = month and among(pdl, meters)
qualify grid is not distinct from 'both'
    or grille = coalesce(grid, arg_min(grille, (qualite = 'incomplet', grille)) over (partition by pdl, jour_debut))
order by pdl, jour_debut, grille, classe_temporelle;

create macro month_periods(month, grid := null, meters := null) as table
with on_that_grid as (
    select
        pdl, jour_debut, sum(energie_wh)::decimal(18, 3) as grid_wh, qualities()[max(quality_rank(qualite))] as quality,
        sum(energie_fournie_wh)::decimal(18, 3) as grid_supplied_wh
    from periodes_par_classe
    where mois = month and grille = grid
    group by all
)

select *, in_kwh(energie_wh) as energie_kwh
from (
    select periodes.* exclude (_document_id) replace (
        if(grid is null, energie_wh, grid_wh) as energie_wh,
        if(grid is null, qualite, coalesce(quality, 'manquant')) as qualite,
        if(grid is null, energie_fournie_wh, grid_supplied_wh) as energie_fournie_wh
    )
    from periodes
    left join on_that_grid using (pdl, jour_debut)
    where mois = month and among(pdl, meters)
)
order by pdl, jour_debut;

-- What keeps a period from being billed as it stands, on `grid` or else on the supplier's if it has one.
create macro open_points(month, grid := null, meters := null) as table
with doubts as (
    select pdl, ref_situation_contractuelle, jour_debut, jour_fin, unnest([
        case qualite
            when 'manquant' then 'manquant: no reading covers it'
            when 'incomplet' then 'incomplet: the readings cover only part of it'
            when 'douteux' then 'douteux: it rests on a doubtful reading, which anomalies has'
            when 'estimé' then 'estimé: it rests on an estimate'
        end,
        case when puissance_souscrite_kva is null or formule_tarifaire_acheminement is null
            then 'terms: its power or its tariff option has not landed' end,
        case when shares_energy and energie_wh is not null and energie_fournie_wh is null
            then 'self-consumption: R15 has not given the supplied share of all its days' end,
        case when quality_rank(qualite) < 5 and (grid is not null or id_calendrier_fournisseur is not null)
            and len([c for c in classes if c.grille = coalesce(grid, 'fournisseur') and c.qualite <> 'incomplet']) = 0
            then 'grid: the readings lack the ' || if(grid = 'distributeur', 'distributor', 'supplier') || '''s classes'
        end
    ]) as point
    from int_billed
    where mois = month
    union all by name
    select
        distinct pdl, mois as jour_debut, last_day(mois) + 1 as jour_fin,
        'contract: it is read, and none has landed' as point
    from int_coverage
    anti join contrats using (pdl)
    where mois = month and (first_day < last_day or is_billed or donnee <> 'index')
)

select
    pdl, ref_situation_contractuelle, jour_debut, jour_fin, split_part(point, ': ', 1) as motif,
    split_part(point, ': ', 2) as detail
from doubts
where point is not null and among(pdl, meters)
order by pdl, jour_debut, motif;
