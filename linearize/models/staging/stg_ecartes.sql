-- One row per line of a user's file of readings to set aside.
--
-- kind: document
with raw as (select * from raw_ecartes),

cells as (
    select
        _document_id, entry,
        cell(line, names, 'pdl') as prm,
        cell(line, names, 'jour_debut') as first,
        cell(line, names, 'jour_fin') as last,
        upper(cell(line, names, 'source')) as source,
        cell(line, names, 'motif') as motif
    from csv_lines(raw)
)

select
    _document_id, entry, as_pdl(prm) as pdl, as_day(first) as jour_debut, as_day(last) as jour_fin, source, motif,
    'line ' || entry || ': ' || faults(
        bad_pdl('pdl', prm), needed('jour_debut', first, jour_debut), needed('jour_fin', last, jour_fin),
        case when jour_fin <= jour_debut then 'jour_fin is excluded, so it must come after jour_debut' end
    ) as _fault
from cells
