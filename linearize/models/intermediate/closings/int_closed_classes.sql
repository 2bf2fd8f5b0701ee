-- One row per closed contract, month, grid and class, with its energy at the contract's last closing.
--
-- by: pdl
-- key: pdl, mois, contrat, grille, classe
select
    pdl, mois, contrat, grille, classe_temporelle as classe,
    sum(classes.energie_wh)::decimal(18, 3) as energie_wh,
    sum(energie_fournie_wh)::decimal(18, 3) as energie_fournie_wh
from closed_classes as classes
semi join int_closed_contracts using (pdl, mois, contrat, numero)
group by all
