select
    null, if(status = 'landed', name || ': ' || cause, name),
    'none of this has landed; a dataset in flux.yaml would take it', coalesce(published_at, seen_at)
from archives
where status = 'unknown' or status = 'landed' and cause is not null
order by name
