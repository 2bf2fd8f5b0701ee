-- One row per interval that is not réel, with the days over which its doubt cancels out, if it does.
--
-- kind: step
-- column exact_from: The day of the last sound bound before it. NULL if the doubt does not cancel out.
-- column exact_until: The day of the first sound bound after it.

-- One of the two readings of a fall is wrong. Each is cleared if the reading on its other side is with it.
with falls as (
    select
        fall.bound,
        bool_or((before.energie_wh + fall.energie_wh < 0) is not true) as opening_is_suspect,
        bool_or((fall.energie_wh + after.energie_wh < 0) is not true) as closing_is_suspect
    from int_differences as fall
    left join int_differences as before
        on before.bound = fall.bound - 1 and before.classe is not distinct from fall.classe
    left join int_differences as after
        on after.bound = fall.bound + 1 and after.classe is not distinct from fall.classe
    where fall.is_fall
    group by fall.bound
),

-- If Enedis flags one of them, the other is not suspect. Nor is an index that it has rectified.
suspects as (
    select distinct unnest([
        if(opening_is_suspect and not opens_rectified, bound - 1, null), if(closing_is_suspect, bound, null)
    ]) as bound
    from falls
    join int_intervals using (bound)
    where opening_quality = 'réel' and closing_quality = 'réel'
),

graded as (
    select
        intervals.bound, jour_debut, jour_fin, with_eve,
        opening_quality = 'réel' and opening.bound is null as opens_sound,
        closing_quality = 'réel' and closing.bound is null as closes_sound,
        if(
            coalesce(falls.bound, opening.bound, closing.bound) is null,
            greatest(opening_quality, closing_quality), as_quality('douteux')
        ) as qualite
    from int_intervals as intervals
    left join falls on falls.bound = intervals.bound
    left join suspects as opening on opening.bound = intervals.bound - 1
    left join suspects as closing on closing.bound = intervals.bound
    where qualite <> 'réel'
),

doubtful as (
    select *, opens_sound or lag(bound) over (order by bound) is distinct from bound - 1 as starts_run
    from graded
    semi join int_differences using (bound)
),

runs as (
    select *, count_if(starts_run) over (order by bound) as run from doubtful
),

falling_runs as (
    select distinct run from runs join int_differences using (bound) group by run, classe having sum(energie_wh) < 0
),

-- The intervals between two sound bounds add up to the difference of these, whatever was read between them.
exact_runs as (
    select run, min(jour_debut) as exact_from, max(greatest(jour_fin, jour_debut + 1)) as exact_until
    from runs
    anti join falling_runs using (run)
    group by run
    having arg_min(opens_sound, bound) and arg_max(closes_sound, bound)
        -- A wrong reading that parts two periods cancels out in neither.
        and not bool_or(with_eve and not closes_sound)
)

select bound, qualite, exact_from, exact_until
from runs
left join exact_runs using (run)
