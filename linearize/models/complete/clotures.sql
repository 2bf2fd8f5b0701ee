-- One row per closing, period, grid and time class: the whole figures that `flux month --close` recorded. A closing
-- has only the contracts that were new or had changed, so add up ecritures instead. One that is cancelled is left out.
--
-- kind: view
-- by: pdl
-- column puissance_souscrite_kva: Subscribed power.
-- column energie_wh: Energy consumed in this class, in Wh.
-- column energie_fournie_wh: The part that the supplier gave.
-- column qualite: As in periodes_par_classe, or effacé once `flux forget` has erased the energy.
-- column motif: The doubts with which the period was accepted.
select
    mois, date_cloture, pdl, periods.ref_situation_contractuelle, jour_debut, periods.jour_fin, puissance_souscrite_kva,
    formule_tarifaire_acheminement, grille, classe_temporelle, classes.energie_wh, classes.energie_fournie_wh,
    coalesce(classes.qualite, periods.qualite) as qualite, numero, contrat, motif
from closed_periods as periods
join closings using (mois, numero)
left join closed_classes as classes using (mois, numero, pdl, contrat, jour_debut)
where date_annulation is null and jour_debut is not null
