-- One row per daily reading in R151, even one with no index, in whole kWh. A
-- reading sent in two documents of different names appears twice; mesures_index has the one in
-- force, with the supplier's grid and the plausibility flags.
--
-- kind: keyed
-- by: pdl, date_releve
-- key: _document_id, occurrence_id
-- not null: pdl, date_releve, releve_id, nature_index
-- warn: unite <> 'Wh'
-- column id_releve: Always NULL.
-- column nature_index: Always réel, even for a doubtful value: see mesures_index.vraisemblance.
-- column date_releve: Paris midnight at the end of the day that Enedis names.
-- column ordre_index: Always false.
-- column ref_situation_contractuelle: Always NULL: see contrats.
-- column formule_tarifaire_acheminement: Always NULL: see contrats.
-- column precision: Same as unite.
-- column id_calendrier_fournisseur: The supplier's calendar.
-- column id_calendrier_distributeur: The distributor's calendar.
-- column unite: Unit of the indexes: kWh when Wh were sent.
with readings as (
    select *, [
        {'classe': lower(d.classe_temporelle), 'valeur': whole_kwh(as_sent(d), unite_source)}
        for d in dials if d.compatible
    ] as indexes
    from stg_r151
)

select
    identity_hash('flux_R151', pdl, coalesce(date_as_written, day_named::varchar), 'false') as releve_id,
    null::varchar as id_releve,
    'réel' as nature_index,
    date_releve,
    'flux_R151' as source,
    false as ordre_index,
    null::varchar as ref_situation_contractuelle,
    null::varchar as formule_tarifaire_acheminement,
    kwh_unit(unite_source) as precision,
    pdl, id_calendrier_fournisseur, id_calendrier_distributeur, id_affaire,
    kwh_unit(unite_source) as unite,
    file_name || '#' || entry || '#' || reading as occurrence_id,
    unnest(seven_dials(indexes)),
    _document_id, day_named + 1 as _jour
from readings
join documents using (_document_id)
where not superseded
