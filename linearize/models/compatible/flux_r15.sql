-- One row per reading in R15, in kWh, cancelled and corrected ones included.
-- mesures_index has the indexes in force on both grids, and energies what was billed.
--
-- kind: document
-- key: _document_id, occurrence_id
-- not null: pdl, date_releve, releve_id, nature_index, id_releve
-- column releve_id: Hash of the meter and the date. A cancelled reading and its correction share it.
-- column nature_index: réel, or estimé for anything else, a customer's own reading included: see mesures_index.nature.
-- column ordre_index: Always false.
-- column unite: Always kWh.
-- column precision: Always kWh.
-- column formule_tarifaire_acheminement: Always NULL: see contrats.
-- column id_calendrier_fournisseur: Always NULL: see flux_r15_acc.id_calendrier.
-- column id_calendrier_distributeur: The supplier's calendar, despite its name: see flux_r15_acc.id_calendrier_distributeur.
-- column date_releve: Instant of the reading.
-- column motif_releve: Why the meter was read, such as CYCL or CFNS.
-- column ref_demandeur: The requester's own reference.
with readings as (
    select *, r15_named(list_filter(distributeur, lambda d: d.classe_mesure = 1 and d.sens_mesure = 0)) as dials
    from stg_r15
)

select
    identity_hash('flux_R15', pdl, wall_time(date_releve), 'false') as releve_id,
    id_releve,
    nature_index(nature_index) as nature_index,
    'flux_R15' as source,
    false as ordre_index,
    'kWh' as unite,
    'kWh' as precision,
    null::varchar as formule_tarifaire_acheminement,
    null::varchar as id_calendrier_fournisseur,
    readings.id_calendrier_fournisseur as id_calendrier_distributeur,
    pdl, date_releve, ref_situation_contractuelle, type_compteur, motif_releve, ref_demandeur, id_affaire,
    file_name || '#' || entry || '#' || reading as occurrence_id,
    list_max(r15_values(dials, 1, 'base')) as index_base_kwh,
    list_max(r15_values(dials, 1, 'hp')) as index_hp_kwh,
    list_max(r15_values(dials, 1, 'hc')) as index_hc_kwh,
    list_max(r15_values(dials, 1, 'hph')) as index_hph_kwh,
    list_max(r15_values(dials, 1, 'hch')) as index_hch_kwh,
    list_max(r15_values(dials, 1, 'hpb')) as index_hpb_kwh,
    list_max(r15_values(dials, 1, 'hcb')) as index_hcb_kwh,
    _document_id
from readings
join documents using (_document_id)
