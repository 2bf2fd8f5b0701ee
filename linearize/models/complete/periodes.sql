-- One row per contract, calendar month and span of unchanged terms, meter and calendars: what to bill. The day of
-- an event belongs to the terms that follow it. An open contract runs to the end of the newest reading's month.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, jour_debut
-- column ref_situation_contractuelle: Enedis's reference of the contract; NULL for a large site, as C12 has none.
-- column puissance_souscrite_kva: Subscribed power, as in contrats.
-- column energie_wh: The meter's energy, in Wh, from each day's first sound grid; NULL if nothing covers the period.
-- column qualite: The worst of réel, proraté, estimé, douteux, incomplet and manquant, for the meter and the billed
--   grid.
-- column energie_fournie_wh: The part that the supplier gave: all of it but in a collective self-consumption, where
--   it is NULL until R15 or R17 covers the period.
-- column puissances_par_classe: Power subscribed for each time class. C12 only.
-- column id_calendrier_distributeur: The distributor's calendar. C15 only.
-- column id_calendrier_fournisseur: The supplier's calendar.
-- column num_compteur: Serial number of the meter.
-- column grille_facturee: The grid to bill: the supplier's if the contract has a calendar of theirs, else the best.
-- column motif: Why it is not ready to bill, several separated by commas; NULL if it is ready.
-- column turpe_fixe_eur: Management, metering and power, from couts. Like the next three, NULL if a part is not known.
-- column turpe_variable_eur: The network's charge for energy and overruns.
-- column cta_eur: The CTA.
-- column accise_eur: The excise, on what was supplied.
-- column _document_id: SHA-256 of the document that opens these terms.
select
    pdl, ref_situation_contractuelle, mois, jour_debut, jour_fin, nb_jours, puissance_souscrite_kva,
    formule_tarifaire_acheminement, energie_wh, qualite::varchar as qualite, energie_fournie_wh, puissances_par_classe,
    id_calendrier_distributeur, id_calendrier_fournisseur, num_compteur,
    contrat, grille_facturee::varchar as grille_facturee, motif,
    turpe_fixe_eur, turpe_variable_eur, cta_eur, accise_eur, _document_id
from int_billed
left join int_period_costs using (pdl, mois, jour_debut)
