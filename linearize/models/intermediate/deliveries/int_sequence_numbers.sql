-- One row per sequence key, number and publication time among landed archives,
-- with the run that it belongs to. A run ends where the numbering restarts.
--
-- kind: step
with numbers as (
    select *, lag(sequence) over (partition by sequence_key order by position) as previous
    from (
        select *,
            row_number() over (partition by sequence_key order by published_at nulls first, sequence) as position
        from (
            select
                min(flux) as flux, sequence_key, sequence, published_at, bool_or(is_request) as is_request,
                bool_or(regexp_matches(name, '(?i)_M_\d{5}_\d{5}_')) as is_monthly
            from int_sequenced_archives
            where status = 'landed'
            group by sequence_key, sequence, published_at
        )
    )
),

-- Each number that is lower than the one before it, with what surrounds it.
falls as (
    select fall.sequence_key, fall.position, fall.sequence,
        arg_max(other.sequence, other.position)
            filter (other.position < fall.position and other.sequence <= fall.sequence) as last_not_above,
        min(other.sequence) filter (other.position < fall.position) as lowest_before,
        arg_min(other, other.position) filter (other.position > fall.position and other.sequence > fall.previous)
            as overtaker
    from numbers as fall
    join numbers as other using (sequence_key)
    where fall.sequence < fall.previous and not fall.is_request
    group by fall.sequence_key, fall.position, fall.sequence
),

restarts as (
    select sequence_key, position
    from falls
    -- A number that the climb had skipped is late.
    where (last_not_above is null or last_not_above = sequence)
        -- So are a few numbers after which the old count carries on: either
        -- they come before all others, or a new run would be half holes.
        and not coalesce(
            overtaker.previous < lowest_before
            or overtaker.sequence - sequence >= 2 * (overtaker.position - position), false)
)

select flux, sequence_key, sequence, published_at, position, is_request, is_monthly,
    count(restarts.position) over (partition by sequence_key order by position) as run
from numbers
left join restarts using (sequence_key, position)
