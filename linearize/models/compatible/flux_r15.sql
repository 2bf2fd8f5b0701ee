-- One row per reading in R15, in kWh, cancelled and corrected ones included.
-- mesures_index has the indexes in force on both grids, and energies what was billed.
--
-- kind: document
-- by: pdl
-- key: _document_id, occurrence_id
-- not null: pdl, date_releve, releve_id, nature_index, id_releve
-- column releve_id: Hash of the meter and the date. A cancelled reading and its correction share it.
-- column nature_index: réel, or estimé for anything else, a customer's own reading included: see mesures_index.nature.
-- column ordre_index: Always false.
-- column unite: Always kWh.
-- column precision: Always kWh.
-- column formule_tarifaire_acheminement: Always NULL: see contrats.
-- column id_calendrier_fournisseur: Always NULL: see flux_r15_acc.id_calendrier.
-- column id_calendrier_distributeur: The supplier's calendar, despite its name: see
--   flux_r15_acc.id_calendrier_distributeur.
-- column date_releve: Instant of the reading.
-- column motif_releve: Why the meter was read, such as CYCL or CFNS.
-- column ref_demandeur: The requester's own reference.
with readings as (
    select *, fin as date_releve, c5_indexes(dials) as indexes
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
    unnest(seven_dials(indexes)),
    _document_id
from readings
join documents using (_document_id)
where not superseded
