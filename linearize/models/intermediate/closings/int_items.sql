-- One row per period and item: what there is to bill for it, as things stand.
--
-- kind: view
-- by: pdl, mois
select
    pdl, mois, contrat, 'jours' as poste, null::varchar as classe_temporelle,
    puissance_souscrite_kva, puissances_par_classe, formule_tarifaire_acheminement,
    'jour' as unite, nb_jours::decimal(18, 6) as quantite, null::decimal(18, 2) as montant_ht
from int_billed
union all by name
select
    pdl, mois, contrat, 'fourniture' as poste, classe as classe_temporelle,
    'kWh' as unite, try_cast(classes.energie_fournie_wh * 0.001 as decimal(18, 6)) as quantite
from int_billed
join int_period_classes as classes using (pdl, mois, jour_debut)
where grille = grille_facturee
union all by name
select pdl, mois, contrat, composante as poste, classe_temporelle, unite, quantite, montant_ht from couts
