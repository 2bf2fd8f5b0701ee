-- One row per record of an éCO2mix reply, or of an export saved as JSON or CSV.
-- ODRÉ sends a number as a number or as a string, so all are read as text.
--
-- kind: document
with replies as (
    select _document_id, _first_position, json_extract(coalesce(content -> 'results', content), '$[*]') as records
    from raw_eco2mix
    where not _is_csv
),
sheets as (
    select _document_id, _first_position, from_json(content, '{"lignes": [["VARCHAR"]]}').lignes as lignes
    from raw_eco2mix
    where _is_csv
),
items as (
    select _document_id, _first_position + generate_subscripts(records, 1) - 1 as entry, unnest(records) as record
    from replies
),
headed as (
    select *, csv_header(lignes, 'date heure') as header, dataset_names(lignes[header]) as names
    from sheets
),
lines as (
    select _document_id, _first_position, header, names, unnest(lignes) as line, generate_subscripts(lignes, 1) as n
    from headed
),
records as (
    select _document_id, entry, json_keys(record) as names, json_extract_string(record, '$.*') as line
    from items
    union all
    select _document_id, csv_line(_first_position, n), names, line
    from lines
    where n > header and trim(array_to_string(line, '')) <> ''
),
texts as (
    select
        _document_id,
        entry,
        cell(line, names, 'code_insee_region') as code_insee_region,
        cell(line, names, 'libelle_region') as libelle_region,
        cell(line, names, 'nature') as nature,
        cell(line, names, 'heure') as heure,
        cell(line, names, 'date_heure') as date_heure,
        eco2mix_measure(cell(line, names, 'consommation')) as consommation,
        eco2mix_measure(cell(line, names, 'thermique')) as thermique,
        eco2mix_measure(cell(line, names, 'nucleaire')) as nucleaire,
        eco2mix_measure(cell(line, names, 'eolien')) as eolien,
        eco2mix_measure(cell(line, names, 'solaire')) as solaire,
        eco2mix_measure(cell(line, names, 'hydraulique')) as hydraulique,
        eco2mix_measure(cell(line, names, 'pompage')) as pompage,
        eco2mix_measure(cell(line, names, 'bioenergies')) as bioenergies,
        eco2mix_measure(cell(line, names, 'ech_physiques')) as ech_physiques,
        eco2mix_measure(cell(line, names, 'stockage_batterie')) as stockage_batterie,
        eco2mix_measure(cell(line, names, 'destockage_batterie')) as destockage_batterie,
        eco2mix_measure(cell(line, names, 'eolien_terrestre')) as eolien_terrestre,
        eco2mix_measure(cell(line, names, 'eolien_offshore')) as eolien_offshore,
        eco2mix_measure(cell(line, names, 'tco_thermique')) as tco_thermique,
        eco2mix_measure(cell(line, names, 'tch_thermique')) as tch_thermique,
        eco2mix_measure(cell(line, names, 'tco_nucleaire')) as tco_nucleaire,
        eco2mix_measure(cell(line, names, 'tch_nucleaire')) as tch_nucleaire,
        eco2mix_measure(cell(line, names, 'tco_eolien')) as tco_eolien,
        eco2mix_measure(cell(line, names, 'tch_eolien')) as tch_eolien,
        eco2mix_measure(cell(line, names, 'tco_solaire')) as tco_solaire,
        eco2mix_measure(cell(line, names, 'tch_solaire')) as tch_solaire,
        eco2mix_measure(cell(line, names, 'tco_hydraulique')) as tco_hydraulique,
        eco2mix_measure(cell(line, names, 'tch_hydraulique')) as tch_hydraulique,
        eco2mix_measure(cell(line, names, 'tco_bioenergies')) as tco_bioenergies,
        eco2mix_measure(cell(line, names, 'tch_bioenergies')) as tch_bioenergies
    from records
),
typed as (
    select
        _document_id, entry, code_insee_region, libelle_region, nature, heure,
        as_instant(date_heure) as date_heure,
        as_integer(consommation) as consommation,
        as_integer(thermique) as thermique,
        as_integer(nucleaire) as nucleaire,
        as_integer(eolien) as eolien,
        as_integer(solaire) as solaire,
        as_integer(hydraulique) as hydraulique,
        as_integer(pompage) as pompage,
        as_integer(bioenergies) as bioenergies,
        as_integer(ech_physiques) as ech_physiques,
        as_integer(stockage_batterie) as stockage_batterie,
        as_integer(destockage_batterie) as destockage_batterie,
        as_integer(eolien_terrestre) as eolien_terrestre,
        as_integer(eolien_offshore) as eolien_offshore,
        as_double(tco_thermique) as tco_thermique,
        as_double(tch_thermique) as tch_thermique,
        as_double(tco_nucleaire) as tco_nucleaire,
        as_double(tch_nucleaire) as tch_nucleaire,
        as_double(tco_eolien) as tco_eolien,
        as_double(tch_eolien) as tch_eolien,
        as_double(tco_solaire) as tco_solaire,
        as_double(tch_solaire) as tch_solaire,
        as_double(tco_hydraulique) as tco_hydraulique,
        as_double(tch_hydraulique) as tch_hydraulique,
        as_double(tco_bioenergies) as tco_bioenergies,
        as_double(tch_bioenergies) as tch_bioenergies,
        texts as sent
    from texts
)
select
    * exclude (sent),
    timezone('Europe/Paris', date_heure)::date as date,
    nullif(concat_ws('; ',
        case when code_insee_region is null or sent.date_heure is null then 'a record has no region or no date_heure' end,
        bad('date_heure', sent.date_heure, date_heure),
        bad('consommation', sent.consommation, consommation),
        bad('thermique', sent.thermique, thermique),
        bad('nucleaire', sent.nucleaire, nucleaire),
        bad('eolien', sent.eolien, eolien),
        bad('solaire', sent.solaire, solaire),
        bad('hydraulique', sent.hydraulique, hydraulique),
        bad('pompage', sent.pompage, pompage),
        bad('bioenergies', sent.bioenergies, bioenergies),
        bad('ech_physiques', sent.ech_physiques, ech_physiques),
        bad('stockage_batterie', sent.stockage_batterie, stockage_batterie),
        bad('destockage_batterie', sent.destockage_batterie, destockage_batterie),
        bad('eolien_terrestre', sent.eolien_terrestre, eolien_terrestre),
        bad('eolien_offshore', sent.eolien_offshore, eolien_offshore),
        bad('tco_thermique', sent.tco_thermique, tco_thermique),
        bad('tch_thermique', sent.tch_thermique, tch_thermique),
        bad('tco_nucleaire', sent.tco_nucleaire, tco_nucleaire),
        bad('tch_nucleaire', sent.tch_nucleaire, tch_nucleaire),
        bad('tco_eolien', sent.tco_eolien, tco_eolien),
        bad('tch_eolien', sent.tch_eolien, tch_eolien),
        bad('tco_solaire', sent.tco_solaire, tco_solaire),
        bad('tch_solaire', sent.tch_solaire, tch_solaire),
        bad('tco_hydraulique', sent.tco_hydraulique, tco_hydraulique),
        bad('tch_hydraulique', sent.tch_hydraulique, tch_hydraulique),
        bad('tco_bioenergies', sent.tco_bioenergies, tco_bioenergies),
        bad('tch_bioenergies', sent.tch_bioenergies, tch_bioenergies)
    ), '') as _fault
from typed
