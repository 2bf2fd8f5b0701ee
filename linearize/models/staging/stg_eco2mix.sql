-- One row per record of an éCO2mix reply, or of an export saved as JSON or CSV.
-- ODRÉ sends a number as a number or as a string, so all are read as text.
--
-- kind: document
-- batch: 40000
with raw as not materialized (select * from raw_eco2mix),

replies as (
    select _document_id, _first_position, json_extract(coalesce(content -> 'results', content), '$[*]') as records
    from raw
    where not _is_csv
),

records as (
    select _document_id, entry, json_keys(record) as names, json_extract_string(record, '$.*') as line
    from (
        select *, unnest(records) as record, _first_position - 1 + generate_subscripts(records, 1) as entry from replies
    )
    union all
    select _document_id, entry, names, line from csv_lines(raw)
),

-- ND and - say that a measure is not available. Only the shares (tco_, tch_) have decimals.
measured as (
    select
        *, list_transform(eco2mix_measures(), lambda name: cell(line, names, name)) as cells,
        [if(upper(text) in ('ND', '-'), null, text) for text in cells] as sent,
        list_transform(sent, lambda text, i: if(eco2mix_measures()[i] like 'tc%', as_double(text), as_integer(text)))
            as measures,
        cell(line, names, 'code_insee_region') as code_insee_region, cell(line, names, 'date_heure') as stamp
    from records
)

select
    _document_id, entry, code_insee_region, cell(line, names, 'libelle_region') as libelle_region,
    cell(line, names, 'nature') as nature, cell(line, names, 'heure') as heure,
    as_instant(stamp) as date_heure, paris_day(date_heure) as date, measures,
    faults(
        case when code_insee_region is null or stamp is null then 'a record has no region or no date_heure' end,
        bad('date_heure', stamp, date_heure),
        joined(list_transform(sent, lambda text, i: bad(eco2mix_measures()[i], text, measures[i])), '; ')
    ) as _fault
from measured
