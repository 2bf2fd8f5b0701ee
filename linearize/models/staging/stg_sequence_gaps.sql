-- One row per range of numbers that has not landed, between two that have.
--
-- kind: view
with neighbours as (
    select flux, sequence_key,
        lag(sequence) over run + 1 as first_missing,
        sequence - 1 as last_missing,
        lag(min(published_at)) over run as published_before,
        min(published_at) as published_after
    from stg_sequence_numbers
    group by flux, sequence_key, run, sequence
    window run as (partition by sequence_key, run order by sequence)
)
select flux, sequence_key, first_missing, last_missing, published_before, published_after
from neighbours
where first_missing <= last_missing
