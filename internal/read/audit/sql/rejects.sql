select flux, name || ': ' || coalesce(cause, 'rejected'), hint, coalesce(published_at, seen_at)
from archives
where status = 'rejected'
order by flux, name
