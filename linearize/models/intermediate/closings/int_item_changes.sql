-- One row per contract, month and item that is not what its closings add up to: what the next would add. What is not
-- known stays as it was billed.
--
-- kind: step
with both_sides as (
    select *, true as is_now from int_items
    union all by name
    select *, false as is_now from int_closed_items
),

items as (
    select
        pdl, mois, contrat, poste, classe_temporelle, puissance_souscrite_kva, puissances_par_classe,
        formule_tarifaire_acheminement, unite,
        sum(if(is_now, quantite, -quantite))::decimal(18, 6) as added,
        sum(if(is_now, montant_ht, -montant_ht))::decimal(18, 2) as added_eur,
        bool_or(is_now and quantite is null) as lacks_quantity,
        bool_or(is_now and montant_ht is null) as lacks_amount
    from both_sides
    group by all
)

select
    pdl, mois, contrat, poste, classe_temporelle, puissance_souscrite_kva, puissances_par_classe,
    formule_tarifaire_acheminement, added as quantite, unite, if(lacks_amount, null, added_eur) as montant_ht
from items
left join int_closed_contracts using (pdl, mois, contrat)
where is_erased is not true and (has_euros is not false or poste in ('jours', 'fourniture'))
qualify not bool_or(lacks_quantity) over (partition by pdl, mois, contrat, poste) and (added <> 0 or montant_ht <> 0)
