-- One row per day and class of a measure that spans several days, with its share. A class of the distributor's grid
-- takes nothing outside its season. The shares add up to the measure, to the Wh.
--
-- kind: step
with class_days as (
    select measure, classe, jour, energie_wh, weight, in_season(grille, classe, jour) as is_in_season
    from int_day_weights
    join int_measures using (measure)
),

weighted as (
    select
        measure, classe, jour, energie_wh,
        case
            when sum(weight) filter (is_in_season) over class > 0 then if(is_in_season, weight, 0)
            when bool_or(is_in_season) over class then is_in_season::integer
            else 1
        end as weight
    from class_days
    window class as (partition by measure, classe)
)

select
    measure, classe, jour,
    share(energie_wh, weight, sum(weight) over (class order by jour), sum(weight) over class) as share_wh
from weighted
window class as (partition by measure, classe)
