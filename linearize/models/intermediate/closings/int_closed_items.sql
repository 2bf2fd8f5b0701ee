-- One row per contract, month and item, with all that its closings have added.
--
-- by: pdl
select
    pdl, mois, contrat, poste, classe_temporelle, puissance_souscrite_kva, puissances_par_classe,
    formule_tarifaire_acheminement, unite,
    sum(quantite)::decimal(18, 6) as quantite,
    sum(montant_ht)::decimal(18, 2) as montant_ht
from closed_entries
semi join (select * from closings where date_annulation is null) using (mois, numero)
group by all
