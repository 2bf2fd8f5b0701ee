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
        _document_id, entry, entry as position, pdl, date_releve, id_calendrier, classe_temporelle, valeur_source,
        premier.etape_metier, premier.contexte_releve, premier.type_releve, premier.unite,
        header.idDemande as id_demande, header.siDemandeur as si_demandeur, header.codeFlux as code_flux, header.format
    from stg_r64
    where compatible and vraisemblance = 0
    union all by name
    -- A CSV has no entries, so each line speaks for itself.
    select
        _document_id, entry as position, pdl, date_releve, id_calendrier, classe_temporelle, valeur_source,
        etape_metier, contexte_releve, type_releve, unite_source as unite, 'CSV' as format
    from stg_r64_csv
    where compatible and vraisemblance = 0 and pdl is not null
),

releves_read as (
    select
        _document_id, pdl, date_releve, etape_metier, contexte_releve, type_releve, unite,
        id_demande, si_demandeur, code_flux, format,
        min(position) as position,
        max(id_calendrier) as id_calendrier_distributeur,
        max(valeur_source) filter (dial = 'base') as base,
        max(valeur_source) filter (dial = 'hp') as hp,
        max(valeur_source) filter (dial = 'hc') as hc,
        max(valeur_source) filter (dial = 'hph') as hph,
        max(valeur_source) filter (dial = 'hch') as hch,
        max(valeur_source) filter (dial = 'hpb') as hpb,
        max(valeur_source) filter (dial = 'hcb') as hcb
    from (select *, lower(classe_temporelle) as dial from points)
    where dial is not null and date_releve is not null and valeur_source is not null
    group by _document_id, entry, pdl, date_releve, etape_metier, contexte_releve, type_releve, unite, id_demande, si_demandeur, code_flux, format
)

select
    identity_hash('flux_R64', pdl, wall_time(date_releve), type_releve) as releve_id,
    null::varchar as id_releve,
    case when etape_metier = 'CORR' then 'corrigé' else 'réel' end as nature_index,
    pdl, etape_metier, contexte_releve, type_releve,
    'EA' as grandeur_physique, 'CONS' as grandeur_metier, kwh_unit(unite) as unite,
    id_demande, si_demandeur, code_flux, format,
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
from releves_read
join documents using (_document_id)
qualify row_number() over (partition by pdl, type_releve, date_releve order by last_rank desc, position desc) = 1
