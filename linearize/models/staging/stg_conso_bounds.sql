-- The readings that consumption is measured between: each day's bound, both
-- sides of a change of meter or calendar, and a daytime reading where a bound is
-- missing. `side` orders the readings of one instant.
--
-- kind: view
-- by: pdl
with candidates as (
    -- A source shows a change when its readings before and after differ.
    select *, cote is not null and (
        motif_releve is not distinct from 'CMAT'
        or min(cote) over rivals <> max(cote) over rivals
            and min(hash(state.meter, on_grid(state, best_grid))) over rivals <> max(hash(state.meter, on_grid(state, best_grid))) over rivals
    ) as changed
    from stg_conso_readings
    window rivals as (
        partition by pdl, quarter, if(cote is null, null, source)
        order by distance, best_grid, preference, estimated, date_releve, lecture
        rows between unbounded preceding and unbounded following
    )
    qualify cote is not null or row_number() over rivals = 1
),

compared as (
    select
        *,
        first_value({'lecture': lecture, 'instant': date_releve, 'state': state, 'changed': changed}) over rivals as nearest,
        min({'preference': preference, 'instant': date_releve, 'state': state}) filter (changed and cote = 'avant') over rivals as earlier,
        max({'preference': -preference, 'instant': date_releve, 'state': state}) filter (changed and cote = 'apres') over rivals as later,
        min(preference) filter (changed) over rivals as change_preference
    from candidates
    window rivals as (
        partition by pdl, quarter
        order by distance, best_grid, preference, estimated, date_releve, lecture
        rows between unbounded preceding and unbounded following
    )
),

-- Beside a change, the nearest reading stays the bound only if it shows the dials
-- that its time says it should. Otherwise the change itself is the bound.
sided as (
    select *, case
        when change_preference is null then 0
        when nearest.changed then null
        when index_gap(nearest.state, earlier.state) <= index_gap(nearest.state, later.state)
            then case when nearest.instant <= earlier.instant then -2 end
        when nearest.instant >= later.instant then 2
    end as nearest_side
    from compared
),

chosen as (
    select
        * exclude (nearest, earlier, later, change_preference, nearest_side, distance, best_grid, preference)
        replace (quarter + case when changed and quarter % 4 = 0 and nearest_side is not null
            then sign(epoch_ms(date_releve) - epoch_ms(nearest.instant)) else 0
        end as quarter),
        case when not changed then nearest_side when cote = 'avant' then -1 else 1 end as side
    from sided
    where if(changed, preference = change_preference, lecture = nearest.lecture and nearest_side is not null)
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
