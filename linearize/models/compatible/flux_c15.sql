-- One row per contract event in C15, with the indexes before and after it. An
-- event sent in two documents appears twice; contrats takes its first publication.
--
-- kind: document
-- key: _document_id, _entry
-- not null: pdl, date_evenement
-- column segment_clientele: Customer segment, C5.
-- column num_depannage: Telephone number for outages.
-- column categorie: PRO for a business, RES for a household.
-- column etat_contractuel: EN SERVICE or RESILIE. A re-sent event has the state on the day it was re-sent: see contrats.
-- column puissance_souscrite_kva: Subscribed power.
-- column num_compteur: Serial number of the first meter listed.
-- column date_derniere_modification_fta: Day of the last change of tariff option.
-- column niveau_ouverture_services: Level of remote service: 0 (none), 1 or 2.
-- column date_changement_niveau_ouverture_services: Day on which that level last changed.
-- column evenement_declencheur: What happened, such as MES (move in), CFNE (switch in), MCT (change of terms), RES (move out) or CFNS (switch out).
-- column type_evenement: CONTRAT, TECHNIQUE, MIGRATION or RECADRAGE.
-- column date_evenement: Instant of the event.
-- column ref_demandeur: The requester's own reference.
-- column avant_index_*_kwh: Consumption index of this dial of the distributor's grid before the event. mesures_index has every other dial.
-- column apres_index_*_kwh: Consumption index of this dial of the distributor's grid after the event. mesures_index has every other dial.
-- column *_date_releve: Instant of this side's reading; NULL if it has no consumption index on the distributor's grid.
-- column *_nature_index: How this side's indexes were obtained, as sent: REEL, ESTIME or AUTO-RELEVE.
-- column *_id_calendrier_distributeur: The distributor's calendar on this side.
-- column *_id_calendrier_fournisseur: The supplier's calendar on this side.
-- column unite: Always kWh, whatever was sent: see mesures_index.unite_source.
-- column precision: Always kWh.
-- column _entry: Position of the PRM entry in its document.
with sides as (
    select *, c15_side(releves, 'avant') as avant, c15_side(releves, 'apres') as apres
    from stg_c15
),

dials as (
    select *, c15_side_dials(avant) as avant_dials, c15_side_dials(apres) as apres_dials
    from sides
)

select
    pdl, segment_clientele, num_depannage, categorie, etat_contractuel, ref_situation_contractuelle,
    puissance_souscrite_kva, formule_tarifaire_acheminement, type_compteur, num_compteur,
    date_derniere_modification_fta, niveau_ouverture_services, date_changement_niveau_ouverture_services,
    evenement_declencheur, type_evenement, date_evenement, ref_demandeur, id_affaire,
    c15_dial(avant_dials, 'base') as avant_index_base_kwh,
    c15_dial(avant_dials, 'hp') as avant_index_hp_kwh,
    c15_dial(avant_dials, 'hc') as avant_index_hc_kwh,
    c15_dial(avant_dials, 'hph') as avant_index_hph_kwh,
    c15_dial(avant_dials, 'hch') as avant_index_hch_kwh,
    c15_dial(avant_dials, 'hpb') as avant_index_hpb_kwh,
    c15_dial(avant_dials, 'hcb') as avant_index_hcb_kwh,
    c15_dial(apres_dials, 'base') as apres_index_base_kwh,
    c15_dial(apres_dials, 'hp') as apres_index_hp_kwh,
    c15_dial(apres_dials, 'hc') as apres_index_hc_kwh,
    c15_dial(apres_dials, 'hph') as apres_index_hph_kwh,
    c15_dial(apres_dials, 'hch') as apres_index_hch_kwh,
    c15_dial(apres_dials, 'hpb') as apres_index_hpb_kwh,
    c15_dial(apres_dials, 'hcb') as apres_index_hcb_kwh,
    list_max(list_transform(avant, lambda r: r.date_releve)) as avant_date_releve,
    list_max(list_transform(avant, lambda r: r.nature_index)) as avant_nature_index,
    list_max(list_transform(avant, lambda r: r.id_calendrier_distributeur)) as avant_id_calendrier_distributeur,
    list_max(list_transform(avant, lambda r: r.id_calendrier_fournisseur)) as avant_id_calendrier_fournisseur,
    list_max(list_transform(apres, lambda r: r.date_releve)) as apres_date_releve,
    list_max(list_transform(apres, lambda r: r.nature_index)) as apres_nature_index,
    list_max(list_transform(apres, lambda r: r.id_calendrier_distributeur)) as apres_id_calendrier_distributeur,
    list_max(list_transform(apres, lambda r: r.id_calendrier_fournisseur)) as apres_id_calendrier_fournisseur,
    'flux_C15' as source,
    'kWh' as unite,
    'kWh' as precision,
    _document_id,
    entry as _entry
from dials
