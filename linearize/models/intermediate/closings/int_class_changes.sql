-- One row per contract, month, grid and class: its energy now, beside that of the contract's last closing.
--
-- kind: view
-- by: pdl, mois
with both_sides as (
    select
        pdl, mois, contrat, grille::varchar as grille, classe, classes.energie_wh, classes.energie_fournie_wh,
        true as is_now
    from int_billed
    join int_period_classes as classes using (pdl, mois, jour_debut)
    union all
    select pdl, mois, contrat, grille, classe, energie_wh, energie_fournie_wh, false from int_closed_classes
)

select
    pdl, mois, contrat, grille, classe,
    sum(energie_wh) filter (not is_now)::decimal(18, 3) as energie_cloturee_wh,
    sum(energie_wh) filter (is_now)::decimal(18, 3) as energie_now_wh,
    coalesce(sum(if(is_now, energie_wh, -energie_wh)), 0)::decimal(18, 3) as ecart_wh,
    coalesce(sum(if(is_now, energie_fournie_wh, -energie_fournie_wh)), 0)::decimal(18, 3) as ecart_fournie_wh,
    ecart_wh <> 0 or ecart_fournie_wh <> 0 as is_changed
from both_sides
group by pdl, mois, contrat, grille, classe
