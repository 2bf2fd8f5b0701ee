-- One row per line in force of the files releves_ecartes*.csv: the days whose readings a person has set aside.
--
-- by: pdl
-- days: jour_debut, jour_fin
-- column source: The flux that is set aside; NULL for all.
-- column is_known: False if the line names a flux that measures no consumption, and so sets nothing aside.
select
    pdl, jour_debut, jour_fin,
    coalesce(int_sources.source, lines.source) as source,
    lines.source is null or int_sources.source is not null as is_known,
    concat('set aside by ', member, ': ' || motif) as motif,
    _document_id
from stg_ecartes as lines
join int_user_files using (_document_id)
left join int_sources on upper(int_sources.source) in (lines.source, 'FLUX_' || lines.source)
where _fault is null
