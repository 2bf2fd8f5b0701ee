-- One row per closing, contract and item: what that closing added, so that any sum of rows is right. A billing system
-- pulls each `mois` and `numero` once. The rows with no `numero` are what the next closing of a closed month would add.
--
-- kind: view
-- by: pdl
-- column numero: The closing's number in its month, from 1; NULL for what is still to bill.
-- column date_cloture: When that closing was made; NULL likewise.
-- column poste: jours, by power and option; fourniture, by class of the billed grid; or a composante of couts.
-- column puissance_souscrite_kva: Subscribed power, for jours.
-- column puissances_par_classe: A large site's power in each class, for jours.
-- column formule_tarifaire_acheminement: Network tariff option, for jours.
-- column quantite: What was added, in `unite`. It is negative for what is given back.
-- column unite: jour, kWh for fourniture, or as in couts.
-- column montant_ht: Euros added, before VAT; NULL for jours and fourniture, which you price, or if a rate is lacking.
with entries as (
    select closed_entries.*, date_cloture
    from closed_entries
    join closings using (mois, numero)
    where date_annulation is null
    union all by name
    select * from int_due_entries
)

select
    mois, numero, date_cloture, pdl, ref_situation_contractuelle, contrat, poste, classe_temporelle,
    puissance_souscrite_kva, puissances_par_classe, formule_tarifaire_acheminement, quantite, unite, montant_ht
from entries
