-- One row per C15 event of a contract, and one per contract and first of a month, as electricore's billing reads
-- them. Months run from the one after the entry to that of the exit, or else to two past the newest document's.
--
-- kind: keyed
-- by: pdl
-- days: _jour
-- not null: date_evenement, pdl, ref_situation_contractuelle
-- column date_evenement: Instant of the event, or midnight on the first of the month.
-- column source: flux_C15, or synthese_mensuelle.
-- column type_fait: evenement, or facturation.
-- column evenement_declencheur: The event's code, or FACTURATION.
-- column type_evenement: The event's type, or artificiel.
-- column segment_clientele: Customer segment. It and the columns after it have the contract's latest known value.
-- column etat_contractuel: EN SERVICE or RESILIE.
-- column puissance_souscrite_kva: Subscribed power.
-- column num_compteur: Serial number of the first meter listed.
-- column categorie: PRO for a business, RES for a household.
-- column ref_demandeur: The requester's own reference.
-- column niveau_ouverture_services: Level of remote service.
-- column date_changement_niveau_ouverture_services: Day on which that level last changed.
-- column _document_id: SHA-256 of the event's document; NULL on a first of the month.
with spans as (
    select
        pdl, ref_situation_contractuelle, date_trunc('month', min(_jour) filter (enters)) + interval 1 month as first,
        coalesce(
            date_trunc('month', max(_jour) filter (leaves)),
            date_trunc('month', greatest(max(newest_month), max(_jour))) + interval 2 month
        ) as last
    from int_spine_events
    cross join int_horizon
    group by all
),

facts as (
    select *, 'flux_C15' as source, 'evenement' as type_fait from int_spine_events
    union all by name
    select
        pdl, ref_situation_contractuelle, month::date as _jour, midnight(month) as date_evenement,
        'synthese_mensuelle' as source, 'facturation' as type_fait, 'FACTURATION' as evenement_declencheur,
        'artificiel' as type_evenement
    from (select *, unnest(generate_series(first, last, interval 1 month)) as month from spans)
)

select
    date_evenement, pdl, ref_situation_contractuelle, source, type_fait, evenement_declencheur, type_evenement,
    last_value(segment_clientele ignore nulls) over so_far as segment_clientele,
    last_value(etat_contractuel ignore nulls) over so_far as etat_contractuel,
    last_value(puissance_souscrite_kva ignore nulls) over so_far as puissance_souscrite_kva,
    last_value(formule_tarifaire_acheminement ignore nulls) over so_far as formule_tarifaire_acheminement,
    last_value(type_compteur ignore nulls) over so_far as type_compteur,
    last_value(num_compteur ignore nulls) over so_far as num_compteur,
    last_value(categorie ignore nulls) over so_far as categorie,
    last_value(ref_demandeur ignore nulls) over so_far as ref_demandeur,
    last_value(id_affaire ignore nulls) over so_far as id_affaire,
    last_value(niveau_ouverture_services ignore nulls) over so_far as niveau_ouverture_services,
    last_value(date_changement_niveau_ouverture_services ignore nulls) over so_far
        as date_changement_niveau_ouverture_services,
    _document_id, _jour
from facts
window so_far as (
    partition by pdl, ref_situation_contractuelle order by date_evenement, nth nulls last rows unbounded preceding
)
