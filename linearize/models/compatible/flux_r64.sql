-- One row per meter, reading type and instant in R64: the sound consumption
-- indexes of the distributor's grid, in whole kWh. The last delivery wins.
-- mesures_index has the values that this table leaves out.
--
-- kind: view
-- by: pdl, date_releve
-- key: pdl, type_releve, date_releve
-- not null: pdl, date_releve, releve_id, nature_index
-- warn: unite <> 'Wh'
-- column id_releve: Always NULL.
-- column etape_metier: Processing stage of the entry's first CONS/EA context.
-- column contexte_releve: Context code of the entry's first CONS/EA context.
-- column type_releve: Reading type of the entry's first CONS/EA context, even for values of
--   another context. mesures_index.type_releve is each value's own.
-- column grandeur_physique: Always EA.
-- column grandeur_metier: Always CONS.
-- column unite: Unit of the indexes: kWh when Wh were sent.
-- column date_releve: Instant of the reading. In the repeated autumn hour, the later one.
-- column id_calendrier_distributeur: The distributor's calendar.
with points as (
    select _document_id, entry, entry as position, pdl, date_releve, entry_labels, valeur_source, id_calendrier, lower(classe_temporelle) as dial
    from stg_r64
    where compatible and vraisemblance = 0
    union all
    -- A CSV has no entries, so each line speaks for itself.
    select
        _document_id, null, entry, pdl, date_releve,
        concat(repeat(chr(31), 3), 'CSV', chr(31), etape_metier, chr(31), contexte_releve, chr(31), type_releve, chr(31), unite_source),
        valeur_source, id_calendrier, lower(classe_temporelle)
    from stg_r64_csv
    where compatible and vraisemblance = 0 and pdl is not null
),

pivoted as (
    select
        _document_id, pdl, date_releve, entry_labels,
        min(position) as position,
        max(id_calendrier) as id_calendrier_distributeur,
        max(case when dial = 'base' then valeur_source end) as base,
        max(case when dial = 'hp' then valeur_source end) as hp,
        max(case when dial = 'hc' then valeur_source end) as hc,
        max(case when dial = 'hph' then valeur_source end) as hph,
        max(case when dial = 'hch' then valeur_source end) as hch,
        max(case when dial = 'hpb' then valeur_source end) as hpb,
        max(case when dial = 'hcb' then valeur_source end) as hcb
    from points
    where dial is not null and date_releve is not null and valeur_source is not null
    group by _document_id, entry, pdl, date_releve, entry_labels
),

-- A window spills to disk, where arg_max would hold every reading in memory.
in_force as (
    select *, packed_field(label, 5) as etape_metier, packed_field(label, 7) as type_releve, packed_field(label, 8) as unite
    from (select *, packed_fields(entry_labels) as label from pivoted)
    join documents using (_document_id)
    qualify row_number() over (partition by pdl, date_releve, type_releve order by last_rank desc, position desc) = 1
)

select
    identity_hash('flux_R64', pdl, wall_time(date_releve), type_releve) as releve_id,
    null::varchar as id_releve,
    case when etape_metier = 'CORR' then 'corrigé' else 'réel' end as nature_index,
    pdl, etape_metier,
    packed_field(label, 6) as contexte_releve,
    type_releve, 'EA' as grandeur_physique, 'CONS' as grandeur_metier, kwh_unit(unite) as unite,
    packed_field(label, 1) as id_demande,
    packed_field(label, 2) as si_demandeur,
    packed_field(label, 3) as code_flux,
    packed_field(label, 4) as format,
    file_name || '#' || position as occurrence_id,
    'flux_R64' as source,
    date_releve, id_calendrier_distributeur,
    whole_kwh(base, unite) as index_base_kwh,
    whole_kwh(hp, unite) as index_hp_kwh,
    whole_kwh(hc, unite) as index_hc_kwh,
    whole_kwh(hph, unite) as index_hph_kwh,
    whole_kwh(hch, unite) as index_hch_kwh,
    whole_kwh(hpb, unite) as index_hpb_kwh,
    whole_kwh(hcb, unite) as index_hcb_kwh,
    _document_id
from in_force
