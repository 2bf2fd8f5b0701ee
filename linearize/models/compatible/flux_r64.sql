-- One row per meter, reading type and instant in R64: the sound consumption
-- indexes of the distributor's grid, in whole kWh. The last delivery wins.
-- mesures_index has the values that this table leaves out.
--
-- kind: keyed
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
    select
        _document_id, entry, from_csv, pdl, date_releve, header.*, labels.*, unnest(dials) as dial
    from (
        select *, coalesce(lead, struct_pack(etape_metier, contexte_releve, type_releve, unite_source)) as labels
        from int_r64_readings
    )
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA' and date_releve is not null
),

-- A CSV has no entries, so all its lines for an instant make one.
pivoted as (
    select
        _document_id, pdl, date_releve, from_csv, etape_metier, contexte_releve, type_releve, unite_source,
        idDemande, siDemandeur, codeFlux, format, min(entry) as position,
        max(dial.id_calendrier) as id_calendrier_distributeur,
        max(if(classe = 'base', kwh, null)) as index_base_kwh,
        max(if(classe = 'hp', kwh, null)) as index_hp_kwh,
        max(if(classe = 'hc', kwh, null)) as index_hc_kwh,
        max(if(classe = 'hph', kwh, null)) as index_hph_kwh,
        max(if(classe = 'hch', kwh, null)) as index_hch_kwh,
        max(if(classe = 'hpb', kwh, null)) as index_hpb_kwh,
        max(if(classe = 'hcb', kwh, null)) as index_hcb_kwh
    from (
        select *, lower(dial.classe_temporelle) as classe, whole_kwh(as_sent(dial), unite_source) as kwh
        from points
        where dial.compatible and dial.vraisemblance = 0
    )
    where classe is not null and kwh is not null
    group by
        _document_id, if(from_csv, null, entry), pdl, date_releve, from_csv, etape_metier, contexte_releve, type_releve,
        unite_source, idDemande, siDemandeur, codeFlux, format
),

delivered as (
    select pivoted.*, file_name, last_rank from pivoted join documents using (_document_id) where not superseded
),

-- Few instants have several rows, so only theirs are ranked.
repeated as (
    select pdl, date_releve from delivered group by all having count(*) > 1
),

latest as (
    select * from delivered anti join repeated
        on delivered.pdl is not distinct from repeated.pdl and delivered.date_releve = repeated.date_releve
    union all
    select * from delivered semi join repeated
        on delivered.pdl is not distinct from repeated.pdl and delivered.date_releve = repeated.date_releve
    qualify row_number() over (partition by pdl, date_releve, type_releve order by last_rank desc, position desc) = 1
)

select
    identity_hash('flux_R64', pdl, wall_time(date_releve), type_releve) as releve_id,
    null::varchar as id_releve,
    case when etape_metier = 'CORR' then 'corrigé' else 'réel' end as nature_index,
    pdl, etape_metier, contexte_releve, type_releve,
    'EA' as grandeur_physique, 'CONS' as grandeur_metier, kwh_unit(unite_source) as unite,
    idDemande as id_demande, siDemandeur as si_demandeur, codeFlux as code_flux, if(from_csv, 'CSV', format) as format,
    file_name || '#' || position as occurrence_id,
    'flux_R64' as source,
    date_releve, id_calendrier_distributeur, columns('^index_'), _document_id, paris_day(date_releve) as _jour
from latest
