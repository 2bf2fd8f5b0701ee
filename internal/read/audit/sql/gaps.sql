-- Each gap, cut into ranges of numbers that met the same fate. A number is used
-- again after a restart, so an archive from before it is not the missing one.
with numbers as (
    select *, unnest(range(first_missing, last_missing + 1)) as sequence
    from int_sequence_gaps
    where not is_skipped
),

fates as (
    select numbers.flux, numbers.sequence_key, numbers.sequence, published_before, published_after,
        case
            when bool_or(status = 'rejected') then 'rejected'
            when bool_or(status in ('ignored', 'forgotten')) then 'ignored'
            when bool_or(status = 'unknown') then 'unreadable'
            else 'never_received'
        end as fate
    from numbers
    left join int_sequenced_archives as met on met.sequence_key = numbers.sequence_key
        and met.sequence = numbers.sequence
        and coalesce(met.published_at >= restarted_at, true)
    group by all
),

ranges as (
    select *, sequence - row_number()
        over (partition by sequence_key, published_before, published_after, fate order by sequence) as island
    from fates
)

select flux, sequence_key, min(sequence), max(sequence), fate, published_before, published_after
from ranges
group by flux, sequence_key, published_before, published_after, fate, island
order by all
