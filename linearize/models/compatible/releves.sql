-- One row per reading in R151, R64 and C15, in whole kWh on the distributor's
-- grid. An instant may appear once per source. The last delivery wins, but the
-- first for C15. mesures_index has every flux, grid and dial, to the Wh.
--
-- kind: keyed
-- by: pdl, _jour
-- days: _jour
-- key: pdl, _jour, releve_id
-- not null: pdl, date_releve, releve_id
-- column date_releve: Instant of the reading; for C15, that of the event.
-- column ordre_index: True for the reading after a C15 event, else false.
-- column ref_situation_contractuelle: Enedis's reference of the contract, for C15 only: see contrats.
-- column formule_tarifaire_acheminement: Network tariff option (FTA), for C15 only: see contrats.
-- column niveau_ouverture_services: Level of remote services, for C15 only: see contrats.
-- column id_calendrier_distributeur: The distributor's calendar.
-- column evenement_declencheur: The C15 event, such as MES or MCT.
with sides as (
    select
        pdl, date_evenement, false as ordre_index, avant_nature_index as nature,
        avant_id_calendrier_distributeur as id_calendrier_distributeur,
        ref_situation_contractuelle, formule_tarifaire_acheminement, niveau_ouverture_services, evenement_declencheur,
        columns('^avant_(index_.*)$') as "\1", _document_id, _entry, _jour
    from flux_c15
    union all
    select
        pdl, date_evenement, true as ordre_index, apres_nature_index as nature,
        apres_id_calendrier_distributeur as id_calendrier_distributeur,
        ref_situation_contractuelle, formule_tarifaire_acheminement, niveau_ouverture_services, evenement_declencheur,
        columns('^apres_(index_.*)$') as "\1", _document_id, _entry, _jour
    from flux_c15
),

events as (
    select
        sides.* exclude (date_evenement, nature, _entry),
        'flux_C15' as source,
        identity_hash('flux_C15', pdl, wall_time(date_evenement), ordre_index) as releve_id,
        date_evenement as date_releve,
        nature_index(nature) as nature_index
    from sides
    join documents using (_document_id)
    where coalesce(
        index_base_kwh, index_hp_kwh, index_hc_kwh, index_hph_kwh, index_hch_kwh, index_hpb_kwh, index_hcb_kwh
    ) is not null
    qualify row_number() over (partition by pdl, releve_id order by first_rank, _entry) = 1 and releve_id is not null
),

daily as not materialized (
    select * from flux_r151 where releve_id is not null
    union all by name
    select *, false as ordre_index from flux_r64
),

-- Few readings share an id, as do the two of the repeated autumn hour, so only theirs are ranked.
replaced as (
    select releve_id, occurrence_id, date_releve, _document_id
    from daily
    semi join (select releve_id from daily group by all having count(*) > 1) using (releve_id)
    join documents using (_document_id)
    qualify row_number() over (
        partition by releve_id order by last_rank desc, occurrence_id desc, date_releve desc
    ) > 1
),

sources as (
    select * from daily anti join replaced using (releve_id, occurrence_id, date_releve, _document_id)
    union all by name
    select * from events
)

select
    source, releve_id, pdl, date_releve, ordre_index, nature_index, occurrence_id,
    ref_situation_contractuelle, formule_tarifaire_acheminement, niveau_ouverture_services,
    id_calendrier_distributeur, evenement_declencheur,
    index_base_kwh, index_hp_kwh, index_hc_kwh, index_hph_kwh, index_hch_kwh, index_hpb_kwh, index_hcb_kwh,
    _document_id, _jour
from sources
