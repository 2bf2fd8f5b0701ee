-- Each day on which a series had an archive, whatever became of it, and whether one was
-- fetched within a week of its publication.
select flux, arg_max(name, published_at), max(published_at),
    bool_or(seen_at between published_at - interval 1 day and published_at + interval 7 days)
from archives
where name_known and flux is not null and published_at is not null and status <> 'unknown'
group by flux, sequence_key, epoch_ms(published_at) // 86400000
order by 3, 1, 2
