-- One row per contract, calendar month and span of unchanged terms, meter and calendars: what to bill. The day of
-- an event belongs to the terms that follow it. An open contract runs to the end of the newest reading's month.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, jour_debut
-- column ref_situation_contractuelle: Enedis's reference of the contract; NULL for a large site, as C12 has none.
-- column puissance_souscrite_kva: Subscribed power, as in contrats.
-- column energie_wh: Energy consumed, in Wh; NULL if nothing covers the period.
-- column energie_fournie_wh: The part that the supplier gave: all of it but in a collective self-consumption, where
--   it is NULL until R15 covers the period.
-- column puissances_par_classe: Power subscribed for each time class. C12 only.
-- column id_calendrier_distributeur: The distributor's calendar. C15 only.
-- column id_calendrier_fournisseur: The supplier's calendar.
-- column num_compteur: Serial number of the meter.
-- column _document_id: SHA-256 of the document that opens these terms.
select
    pdl, ref_situation_contractuelle, mois, jour_debut, jour_fin, nb_jours, puissance_souscrite_kva,
    formule_tarifaire_acheminement, energie_wh, qualite, energie_fournie_wh, puissances_par_classe,
    id_calendrier_distributeur, id_calendrier_fournisseur, num_compteur, _document_id
from int_billed
