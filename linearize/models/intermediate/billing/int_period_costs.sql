-- One row per period, with the sums of its costs. Each is NULL if a part of it is.
--
-- kind: keyed
-- by: pdl, mois
-- key: pdl, mois, jour_debut
with parts as (
    select
        pdl, mois, jour_debut,
        case when is_fixed(composante) then 'fixe' when is_variable(composante) then 'variable' else composante end
            as part,
        case when count(montant_ht) = count(*) then sum(montant_ht) end::decimal(18, 2) as eur
    from couts
    group by all
)

select
    pdl, mois, jour_debut,
    any_value(eur) filter (part = 'fixe') as turpe_fixe_eur,
    any_value(eur) filter (part = 'variable') as turpe_variable_eur,
    any_value(eur) filter (part = 'cta') as cta_eur,
    any_value(eur) filter (part = 'accise') as accise_eur
from parts
group by pdl, mois, jour_debut
