-- One row per range of numbers that has not landed, between two that have. Its
-- dates are those of the nearest archives on each side that came on time.
--
-- kind: view
with numbers as (
    select flux, sequence_key, run, sequence, min(published_at) as published_at,
        min(min(published_at)) over (partition by sequence_key, run order by sequence desc) as published_after
    from stg_sequence_numbers
    group by flux, sequence_key, run, sequence
),

neighbours as (
    select flux, sequence_key, published_after,
        lag(sequence) over lower + 1 as first_missing,
        sequence - 1 as last_missing,
        max(published_at) filter (published_at = published_after) over lower as published_before,
        if(run > 0, min(published_at) over lower, null) as restarted_at
    from numbers
    window lower as (partition by sequence_key, run order by sequence rows between unbounded preceding and 1 preceding)
)

select flux, sequence_key, first_missing, last_missing, published_before, published_after, restarted_at
from neighbours
where first_missing <= last_missing
