-- The readings that consumption is measured between: each day's bound, both
-- sides of a change of meter or calendar, and a daytime reading where a bound is
-- missing. `side` orders the readings of one instant.
--
-- kind: view
-- by: pdl
with ranked as (
    select *, lag(quarter) over (partition by pdl order by quarter, distance, best_grid, preference, estimated, date_releve, lecture) as rival
    from stg_conso_readings
),

nearest as (
    select pdl, quarter, reading
    from (select * exclude (rival) from ranked where rival is distinct from quarter) as reading
),

-- Beside a change, the nearest reading stays the bound only if it shows the dials
-- that its time says it should. Otherwise the change itself is the bound. So it is
-- at the very instant of a change of calendar, or the Wh that the change's whole
-- kWh leave out would count on both sides.
sided as (
    select pdl, quarter, reading, readings, case
        when readings is null then 0
        when reading.cote is not null and reading.source = readings[1].source then null
        when reading.date_releve = readings[1].date_releve and readings[1].motif_releve is distinct from 'CMAT'
            and (readings[1].state.meter <> readings[-1].state.meter) is not true then null
        when index_gap(reading.state, readings[1].state) <= index_gap(reading.state, readings[-1].state)
            then case when reading.date_releve <= readings[1].date_releve then -2 end
        when reading.date_releve >= readings[-1].date_releve then 2
    end as nearest_side
    from nearest
    left join stg_conso_changes using (pdl, quarter)
),

listed as (
    select
        pdl, quarter, nearest_side, reading.date_releve as nearest_instant, reading.lecture as nearest_lecture,
        unnest(if(nearest_side is null, readings, list_append(readings, reading))) as kept
    from sided
),

chosen as (
    select
        pdl, kept.source, kept.date_releve, kept.cote, kept.motif_releve, kept.lecture, kept.state, kept.flagged_grids, kept.coarse,
        kept.estimated, kept.dials, kept.coefficient, kept.turn_distributeur, kept.turn_fournisseur, kept._document_id,
        quarter + if(quarter % 4 = 0 and nearest_side is not null, sign(epoch_ms(kept.date_releve) - epoch_ms(nearest_instant)), 0) as quarter,
        coalesce(if(kept.lecture = nearest_lecture, nearest_side, null), if(kept.cote = 'avant', -1, 1)) as side
    from listed
),

neighbours as (
    select
        *,
        lag(state) over meter as previous, lead(state) over meter as next,
        lead(quarter) over meter - lag(quarter) over meter as span
    from chosen
    window meter as (partition by pdl order by date_releve, side, lecture)
)

-- Also leave out a reading that lacks a dial, if its neighbours fit each other.
select * exclude (previous, next, span)
from neighbours
where side <> 0 or not (
    (quarter % 4 = 2 and span <= 4) is true
    or common_grid(previous, state) is null and common_grid(previous, next) is not null
)
