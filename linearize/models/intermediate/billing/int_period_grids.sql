-- One row per period and grid that has energy: the sum of its classes.
--
-- kind: view
-- by: pdl, mois
select
    pdl, mois, jour_debut, grille,
    sum(energie_wh)::decimal(18, 3) as energie_wh,
    sum(energie_fournie_wh)::decimal(18, 3) as energie_fournie_wh,
    max(qualite) as qualite,
    count(*) as classes,
    -- Both are counted in whole kWh at each end.
    bool_or(energie_fournie_wh > greatest(energie_wh, 0) + 2000) is true as supplies_more_than_used
from int_period_classes
group by pdl, mois, jour_debut, grille
