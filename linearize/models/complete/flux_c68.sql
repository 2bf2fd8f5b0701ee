-- One row per meter in C68: its main contract and metering fields, from the last
-- delivery that has a tariff. For a site that also produces, the contract is the one for consumption.
-- Access keys and contact details stay in the landed document.
--
-- kind: keyed
-- by: pdl
-- key: pdl
-- column segment: Customer segment: C1 to C5, or P1 to P4 for a site that only produces.
-- column etat_contractuel: State of the contract, as sent.
-- column ref_contrat: Reference of the supplier's contract with Enedis.
-- column date_debut: First day of the contractual situation.
-- column categorie: PRO for a business, RES for a household.
-- column puissance_souscrite_kva: Subscribed power; in kW at high voltage (HTA).
-- column puissances_par_classe: Power subscribed for each time class, such as "HPH=100, HCH=120"; from a CSV, as
--   written.
-- column id_calendrier_distributeur: The distributor's calendar.
-- column id_calendrier_fournisseur: The supplier's calendar.
-- column heures_creuses: Off-peak hours, as Enedis words them.
-- column type_comptage: Kind of metering, as sent.
-- column num_compteur: Serial number of the first meter listed.
-- column niveau_ouverture_services: Level of remote service: 0 (none), 1 or 2.
-- column etat_alimentation: Whether the point is powered, cut or limited, as sent.
-- column domaine_de_tension: Voltage range of the main supply.
-- column puissance_raccordement_kva: Power that the connection allows for consumption; in kW at high voltage (HTA).
-- column code_postal: Postcode of the site.
-- column commune: Its town.
select
    pdl, segment, etat_contractuel, ref_contrat, date_debut, categorie, formule_tarifaire_acheminement,
    puissance_souscrite_kva, id_calendrier_distributeur, id_calendrier_fournisseur, heures_creuses, type_comptage,
    num_compteur,
    niveau_ouverture_services,
    etat_alimentation, domaine_de_tension, puissance_raccordement_kva, code_postal, commune,
    'flux_C68' as source, puissances_par_classe,
    _document_id
from stg_c68
join documents using (_document_id)
where pdl is not null
qualify row_number() over (
    partition by pdl
    order by coalesce(segment like 'P%', false), formule_tarifaire_acheminement is null, last_rank desc, entry desc
) = 1
