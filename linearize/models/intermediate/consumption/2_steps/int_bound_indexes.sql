-- One row per bound and class, with its index. An index in whole kWh that is a finer one of the same dial rounded
-- down is the same index, and takes its Wh.
--
-- kind: step
with sent as materialized (
    select
        bound, classe, rang, dials, indexes.id_calendrier, index_wh, source_rank, nature, coefficient, rollover_wh,
        document
    from int_day_indexes as indexes
    join int_bounds using (pdl, grandeur, grille, jour, date_releve, role)
),

-- The grids that have a reading in whole kWh, meter by meter.
on_meters as (
    select
        *,
        count(*) filter (role = 'apres' and last_cmat = jour) over (partition by pdl, grandeur, grille order by bound)
            as meter_number
    from int_bounds
    semi join (select * from int_bounds where in_kwh) using (pdl, grandeur, grille)
),

-- The finer reading is the last one before or, for that of an event or a bill, the next daily or finer one.
neighbours as (
    select bound, role, in_kwh, unnest([
        max(if(in_kwh or is_flagged, null, bound)) over meter,
        if(is_daily, null, min(if(is_flagged or in_kwh and not is_daily, null, bound))
            over (meter rows between current row and unbounded following))
    ]) as finer_bound
    from on_meters
    window meter as (partition by pdl, grandeur, grille, meter_number order by bound)
),

-- A dial at zero may be a new meter's, whose first Wh are consumption.
rounded as materialized (
    select sent.*, role, finer_bound
    from sent
    join neighbours using (bound)
    where in_kwh and (finer_bound < bound or index_wh > 0)
),

refined as (
    select rounded.bound, rounded.classe, arg_min(finer.index_wh, (finer.bound, finer.index_wh)) as finer_wh
    from rounded
    join sent as finer on finer.bound = rounded.finer_bound
    where finer.index_wh - rounded.index_wh between 0 and 1000 * rounded.dials - 1
        and case
            when finer.id_calendrier = rounded.id_calendrier then finer.classe is not distinct from rounded.classe
            -- A change of calendar renames the dials, which keep their ranks. With none, the index tells.
            when finer.id_calendrier <> rounded.id_calendrier or rounded.role = 'apres'
                then coalesce(finer.rang = rounded.rang, finer.classe = rounded.classe or rounded.index_wh > 0)
            else finer.classe is not distinct from rounded.classe or finer.rang = rounded.rang
        end
    group by rounded.bound, rounded.classe
)

select
    sent.bound, sent.classe, coalesce(finer_wh, index_wh) as index_wh, finer_wh is not null as is_refined,
    dials, source_rank, nature, coefficient, rollover_wh, document
from sent
left join refined on refined.bound = sent.bound and refined.classe is not distinct from sent.classe
