-- One row per range of numbers that has not landed, between two that have. Its
-- dates are those of the nearest archives on each side that came on time.
--
-- kind: step
with numbers as (
    select flux, sequence_key, run, sequence, is_request, is_monthly, min(published_at) as published_at,
        min(min(published_at)) over (partition by sequence_key, run order by sequence desc) as published_after
    from int_sequence_numbers
    group by flux, sequence_key, run, sequence, is_request, is_monthly
),

neighbours as (
    select flux, sequence_key, published_after, is_request, is_monthly,
        coalesce(lag(sequence) over lower, if(is_request, 0, null)) + 1 as first_missing,
        sequence - 1 as last_missing,
        max(published_at) filter (published_at = published_after) over lower as published_before,
        if(run > 0, min(published_at) over lower, null) as restarted_at
    from numbers
    window lower as (partition by sequence_key, run order by sequence rows between unbounded preceding and 1 preceding)
)

select flux, sequence_key, first_missing, last_missing, published_before, published_after, restarted_at, is_request,
    -- Since March 2026 R151 and R50 may skip a number, which is a gap only if a delivery is missing too.
    coalesce(flux in ('R151', 'R50') and published_after >= '2026-03-04'
        and published_after::date - published_before::date <= if(is_monthly, 35, 1), false) as is_skipped
from neighbours
where first_missing <= last_missing
