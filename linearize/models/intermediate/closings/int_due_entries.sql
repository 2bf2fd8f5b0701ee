-- One row per item that the next closing of a closed month would add.
--
-- kind: keyed
-- by: pdl, mois
select
    pdl, mois, contrat, ref_situation_contractuelle, poste, classe_temporelle, puissance_souscrite_kva,
    puissances_par_classe, formule_tarifaire_acheminement, quantite, unite, montant_ht
from int_item_changes
join int_unsettled using (pdl, mois, contrat)
where is_due
