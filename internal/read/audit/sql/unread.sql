-- Documents with entries that every model of their family has gone through, and
-- that are not among with_rows, the documents of those models' tables.
with read_through as (
    select family, min(built_through) as through
    from (select unnest(families) as family, built_through from models where kind = 'document')
    group by family
)
select min(flux_type), format('{} has {} entries, and gave no row', min(member), max(entries)),
    'look at it with `flux trace FILE --raw`; once a model reads it, `flux linearize` recovers it', max(published_at)
from deliveries
join read_through using (family)
where entries > 0 and unfinished is not true and change <= through
    and not exists (select 1 from with_rows where _document_id = document_id)
group by document_id
order by all
