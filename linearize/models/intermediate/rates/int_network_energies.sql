-- One row per period, component and class of the energy that the network charges for. It is counted on the
-- distributor's grid. A period that has no such figure to trust has one row, with none.
--
-- kind: step
with periods as (
    select *, formule_tarifaire_acheminement as formule from int_billed
),

-- Any grid will do for an option of one class, and an old meter has only the supplier's.
grids as (
    select pdl, jour_debut, arg_min(grille, (greatest(grids.qualite, as_quality('proraté')), grille)) as grille
    from int_period_grids as grids
    join periods using (pdl, jour_debut)
    where grids.qualite <= greatest(periods.qualite, as_quality('estimé')) and (
        grille = 'distributeur' or priced_class(formule, null) = 'BASE'
        or grille = 'fournisseur' and id_calendrier_distributeur is null and formule = 'BTINFMUDT'
    )
    group by pdl, jour_debut
),

classes as (
    select
        pdl, jour_debut, formule, priced_class(formule, classe) as priced,
        sum(classes.energie_wh) as used_wh, sum(classes.energie_fournie_wh) as supplied_wh
    from periods
    left join grids using (pdl, jour_debut)
    left join int_period_classes as classes using (pdl, jour_debut, grille)
    group by all
)

select pdl, jour_debut, 'energie' as composante, priced as classe, used_wh as energie_wh
from classes
where formule like '%ACC' is not true
union all
select
    pdl, jour_debut, unnest(['energie_autoproduite', 'energie_alloproduite']), priced,
    unnest([used_wh - supplied_wh, supplied_wh])
from classes
where formule like '%ACC'
