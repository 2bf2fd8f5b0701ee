-- The newest archive of each series, whatever became of it, and whether any was
-- fetched within a week of its publication.
select flux, arg_max(name, published_at), max(published_at),
    bool_or(seen_at between published_at - interval 1 day and published_at + interval 7 days)
from flux_private.archives
where name_known and flux is not null and published_at is not null and status <> 'unknown'
group by flux, sequence_key
order by 3 desc, 1, 2
