select flux, name || ': ' || coalesce(cause, 'rejected'), hint, coalesce(published_at, seen_at)
from flux_private.archives
where status = 'rejected'
order by flux, name
