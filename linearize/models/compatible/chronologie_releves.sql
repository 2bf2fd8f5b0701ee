-- One row per reading that bounds a period in electricore's billing: at an event that cuts one, and on each
-- first of a month. periodes_par_classe has flux's own bounds, which also come from R15, R171 and the days around.
--
-- kind: series
-- by: pdl
-- days: _jour
-- batch: 1000000
-- key: pdl, ref_situation_contractuelle, date_releve, ordre_index
-- column date_releve: Instant of the event, or midnight on the first of the month.
-- column formule_tarifaire_acheminement: Network tariff option; the new one on both sides of an event.
-- column niveau_ouverture_services: Level of remote service.
-- column ordre_index: True for the reading after an event, else false.
-- column source: flux_C15, flux_R64 or flux_R151; NULL if the reading is missing.
-- column evenement_declencheur: The event; NULL on a first of the month.
-- column releve_manquant: On a first of the month, whether that day has no reading; NULL at an event.
-- column id_calendrier_distributeur: The distributor's calendar.
with at_events as (
    select releves.*, null::boolean as releve_manquant, 0 as distance
    from releves
    semi join int_spine_events as events on events.pdl = releves.pdl and date_evenement = date_releve and cuts
    where source = 'flux_C15' and ref_situation_contractuelle is not null
),

monthly as (
    select
        spine.pdl, spine.ref_situation_contractuelle, spine.formule_tarifaire_acheminement,
        spine.niveau_ouverture_services, date_evenement as date_releve, false as ordre_index, read.source, releve_id,
        releve_id is null as releve_manquant, nature_index, id_calendrier_distributeur, columns('^index_.*_kwh$'),
        read._document_id, spine._jour, epoch_ms(read.date_releve) - epoch_ms(date_evenement) as distance
    from spine_contrat as spine
    left join (select * from releves where day(_jour) = 1 and source <> 'flux_C15') as read
        on read.pdl = spine.pdl and read._jour = spine._jour
    where type_fait = 'facturation'
)

select
    pdl, ref_situation_contractuelle, formule_tarifaire_acheminement, niveau_ouverture_services, date_releve,
    ordre_index, source, releve_id, evenement_declencheur, releve_manquant, nature_index, id_calendrier_distributeur,
    index_base_kwh, index_hp_kwh, index_hc_kwh, index_hph_kwh, index_hch_kwh, index_hpb_kwh, index_hcb_kwh,
    _document_id, _jour
from (select * from at_events union all by name select * from monthly)
qualify row_number() over (
    partition by pdl, ref_situation_contractuelle, date_releve, ordre_index
    order by list_position(['flux_C15', 'flux_R64', 'flux_R151'], source), distance, releve_id
) = 1
