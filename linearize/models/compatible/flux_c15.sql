-- One row per contract event in C15, with the indexes before and after it. An
-- event sent in two documents of different names appears twice; contrats takes its first publication.
--
-- kind: document
-- by: pdl
-- days: date_evenement
-- key: _document_id, _entry
-- not null: pdl, date_evenement
-- column segment_clientele: Customer segment, C5.
-- column num_depannage: Telephone number for outages.
-- column categorie: PRO for a business, RES for a household.
-- column etat_contractuel: EN SERVICE or RESILIE. A re-sent event has the state on the day it was re-sent: see
--   contrats.
-- column puissance_souscrite_kva: Subscribed power.
-- column num_compteur: Serial number of the first meter listed, which may be for production: see contrats.num_compteur.
-- column date_derniere_modification_fta: Day of the last change of tariff option.
-- column niveau_ouverture_services: Level of remote service: 0 (none), 1 or 2.
-- column date_changement_niveau_ouverture_services: Day on which that level last changed.
-- column evenement_declencheur: What happened, such as MES (move in), CFNE (switch in), MCT (change of terms), RES
--   (move out) or CFNS (switch out).
-- column type_evenement: CONTRAT, TECHNIQUE, MIGRATION or RECADRAGE.
-- column date_evenement: Instant of the event.
-- column ref_demandeur: The requester's own reference.
-- column avant_index_*_kwh: Consumption index of this dial of the distributor's grid before the event. mesures_index
--   has every other dial.
-- column apres_index_*_kwh: Consumption index of this dial of the distributor's grid after the event. mesures_index has
--   every other dial.
-- column *_date_releve: Instant of this side's reading; NULL if it has no consumption index on the distributor's grid.
-- column *_nature_index: How this side's indexes were obtained, as sent: REEL, ESTIME or AUTO-RELEVE.
-- column *_id_calendrier_distributeur: The distributor's calendar on this side.
-- column *_id_calendrier_fournisseur: The supplier's calendar on this side.
-- column unite: Always kWh, whatever was sent: see mesures_index.unite_source.
-- column precision: Always kWh.
-- column _entry: Position of the PRM entry in its document.
with sides as (
    select
        *, [r for r in releves if r.cote = 'avant' and len(c5_indexes(r.dials)) > 0] as avant,
        [r for r in releves if r.cote = 'apres' and len(c5_indexes(r.dials)) > 0] as apres
    from stg_c15
    join documents using (_document_id)
    where not superseded
),

dials as (
    select
        *, c5_indexes(flatten([r.dials for r in avant])) as avant_dials,
        c5_indexes(flatten([r.dials for r in apres])) as apres_dials
    from sides
),

indexes as (
    select *, seven_dials(avant_dials) as before, seven_dials(apres_dials) as after from dials
)

select
    pdl, segment_clientele, num_depannage, categorie, etat_contractuel, ref_situation_contractuelle,
    puissance_souscrite_kva, formule_tarifaire_acheminement,
    first_meter.Type as type_compteur, first_meter.Num_Serie as num_compteur,
    date_derniere_modification_fta, niveau_ouverture_services, date_changement_niveau_ouverture_services,
    evenement_declencheur, type_evenement, date_evenement, ref_demandeur, id_affaire,
    before.index_base_kwh as avant_index_base_kwh,
    before.index_hp_kwh as avant_index_hp_kwh,
    before.index_hc_kwh as avant_index_hc_kwh,
    before.index_hph_kwh as avant_index_hph_kwh,
    before.index_hch_kwh as avant_index_hch_kwh,
    before.index_hpb_kwh as avant_index_hpb_kwh,
    before.index_hcb_kwh as avant_index_hcb_kwh,
    after.index_base_kwh as apres_index_base_kwh,
    after.index_hp_kwh as apres_index_hp_kwh,
    after.index_hc_kwh as apres_index_hc_kwh,
    after.index_hph_kwh as apres_index_hph_kwh,
    after.index_hch_kwh as apres_index_hch_kwh,
    after.index_hpb_kwh as apres_index_hpb_kwh,
    after.index_hcb_kwh as apres_index_hcb_kwh,
    list_max([r.date_releve for r in avant]) as avant_date_releve,
    list_max([r.nature_index for r in avant]) as avant_nature_index,
    list_max([r.id_calendrier_distributeur for r in avant]) as avant_id_calendrier_distributeur,
    list_max([r.id_calendrier_fournisseur for r in avant]) as avant_id_calendrier_fournisseur,
    list_max([r.date_releve for r in apres]) as apres_date_releve,
    list_max([r.nature_index for r in apres]) as apres_nature_index,
    list_max([r.id_calendrier_distributeur for r in apres]) as apres_id_calendrier_distributeur,
    list_max([r.id_calendrier_fournisseur for r in apres]) as apres_id_calendrier_fournisseur,
    'flux_C15' as source,
    'kWh' as unite,
    'kWh' as precision,
    _document_id,
    entry as _entry,
    paris_day(date_evenement) as _jour
from indexes
