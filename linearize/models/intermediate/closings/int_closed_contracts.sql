-- One row per contract and month that has been closed, with its figures at its last closing.
--
-- by: pdl
-- key: pdl, mois, contrat
-- column has_euros: False if its first closing recorded none: it then gains none as a difference.
-- column is_erased: `flux forget` has erased its energy, so it is no longer compared.
with recorded as (
    select periods.*, has_euros, date_cloture
    from closed_periods as periods
    join closings using (mois, numero)
    where date_annulation is null
),

contracts as (
    select
        pdl, mois, contrat, max(numero) as numero, arg_min(has_euros, numero) as has_euros,
        bool_or(qualite = 'effacé') is true as is_erased
    from recorded
    group by pdl, mois, contrat
)

select
    pdl, mois, contrat, numero, contracts.has_euros, is_erased,
    max(ref_situation_contractuelle) as ref_situation_contractuelle,
    max(date_cloture) as date_cloture,
    sum(energie_wh)::decimal(18, 3) as energie_wh
from contracts
join recorded using (pdl, mois, contrat, numero)
group by pdl, mois, contrat, numero, contracts.has_euros, is_erased
