-- One row per span over which a contract's terms hold, from C15 and C12. A meter
-- is supplied at an instant if a span has it in [debut, fin). The spans of one
-- meter and source never overlap.
--
-- kind: keyed
-- by: pdl
-- key: pdl, source, debut
-- column ref_situation_contractuelle: Enedis's reference of the contract. C15 only.
-- column debut: Start of the span; Paris midnight in C12. NULL when only the exit has landed, and it gives no start.
-- column fin: End of the span, excluded. NULL while it runs.
-- column evenement_debut: Event that opens the span, such as MES, CFNE or MCT; NULL if it has not landed. C12 may give
--   several, separated by commas.
-- column evenement_fin: Event that ends the span; NULL while it runs, or if that event has not come.
-- column motif_entree: Why the supply starts, on its first span only: MES or PMES (move in), CFNE or CFN (switch in).
-- column motif_sortie: Why the supply ends, on its last span only: RES (move out), CFNS or CFN (switch out).
-- column puissance_souscrite_kva: Subscribed power; NULL before a change whose earlier terms have not landed. In C12,
--   the greatest of the time classes, and in kW at high voltage (HTA).
-- column puissances_par_classe: Power subscribed for each time class, such as "Pointe=80, HPH=100". C12 only.
-- column segment: Customer segment. C15 only.
-- column categorie: PRO for a business, RES for a household. C15 only.
-- column titulaire: Name of the contract's holder.
-- column id_calendrier_distributeur: The distributor's calendar. C15 only.
-- column id_calendrier_fournisseur: The supplier's calendar.
-- column heures_creuses: Off-peak hours, as Enedis words them. C15 only.
-- column num_compteur: Serial number of the meter that counts consumption.
-- column niveau_ouverture_services: Level of remote service: 0 (none), 1 or 2. C15 only.
-- column autoconsommation_collective: True if the point consumes within a collective self-consumption.
-- column autoproducteur: True if it also injects its own production.
-- column id_affaire: Id of the SGE case that opens the span.
with spans as (
    select 'flux_C15' as source, * from int_contracts_c15
    union all by name
    select 'flux_C12' as source, * from int_contracts_c12
)

select
    pdl, source, ref_situation_contractuelle, debut, fin, evenement_debut, evenement_fin, motif_entree, motif_sortie,
    puissance_souscrite_kva, puissances_par_classe, formule_tarifaire_acheminement, segment, categorie, titulaire,
    id_calendrier_distributeur, id_calendrier_fournisseur, heures_creuses, type_compteur, num_compteur,
    niveau_ouverture_services, autoconsommation_collective, id_affaire, contrat, autoproducteur, _document_id
from spans
where debut is null or fin is null or fin > debut
