-- One row per contract, grid and class that the next closing of a closed month would change. If its days, terms or
-- euros have changed, all its classes are there, or one row with none.
--
-- kind: keyed
-- by: pdl, mois
with options as (
    select
        pdl, mois, contrat, sum(quantite) as days,
        sum(quantite * coalesce(puissance_souscrite_kva, 0)::decimal(12, 3)) as kva_days
    from int_due_entries
    where poste = 'jours'
    group by pdl, mois, contrat, formule_tarifaire_acheminement
),

terms as (
    select
        pdl, mois, contrat, true as has_moved, sum(days) as days, sum(kva_days) as kva_days,
        min(days) < 0 and max(days) > 0 as formule_changee
    from options
    group by pdl, mois, contrat
),

euros as (
    select pdl, mois, contrat, sum(montant_ht) as euros from int_due_entries group by pdl, mois, contrat
)

select
    pdl, mois, contrat, ref_situation_contractuelle, grille, classe, date_cloture, is_closed,
    coalesce(ecart_wh, 0) as ecart_wh, coalesce(ecart_fournie_wh, 0) as ecart_fournie_wh, ecart_total_wh,
    energie_cloturee_wh, energie_now_wh,
    has_moved is true as has_moved,
    coalesce(days, 0)::integer as ecart_jours,
    coalesce(kva_days, 0)::decimal(18, 3) as ecart_kva_jours,
    formule_changee is true as formule_changee,
    euros::decimal(18, 2) as ecart_ht
from int_unsettled
left join int_class_changes as classes using (pdl, mois, contrat)
left join terms using (pdl, mois, contrat)
left join euros using (pdl, mois, contrat)
where is_due
qualify is_changed or terms.has_moved or bool_or(is_changed) over (partition by pdl, mois, contrat) is not true
