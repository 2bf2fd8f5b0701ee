-- One row per reading and grid, with the reason if it cannot be measured from.
--
-- kind: step
-- column classes: The same number for two readings that have the same classes on this grid.
with grids as (
    select
        reading, grille,
        sum(hash(classe) >> 8)::bigint as classes,
        count(*) as dials,
        sum(index_wh)::bigint as total_wh,
        max(id_calendrier) as id_calendrier,
        min(id_calendrier) <> max(id_calendrier) as has_two_calendars,
        count(index_wh) < count(*) as lacks_a_value,
        bool_or(is_flagged) as is_flagged
    from int_dials
    group by reading, grille
),

-- Another flux's reading of the same moment, with an index that Enedis has since rectified.
same_moment as materialized (
    select reading, grille, classe, index_wh as cancelled_wh
    from int_cancelled_indexes as cancelled
    join int_readings as readings on readings.pdl = cancelled.pdl and jour between first_day and last_day
    where grandeur = 'CONS EA' and not is_rectified and coalesce(readings.cote = cancelled.cote, true)
        and abs(hours_between(cancelled.date_releve, readings.date_releve)) <= 3
),

copies as (
    select distinct reading, grille, true as is_cancelled
    from same_moment
    join int_dials using (reading, grille, classe)
    where index_wh - cancelled_wh between 0 and 999
)

select
    reading, pdl, grandeur, grille, jour, date_releve, hours, at_midnight, source_rank, is_occasional,
    cote, motif_releve, in_kwh, is_rectified, is_estimate(nature) as is_estimated, is_flagged,
    classes, dials, total_wh, id_calendrier,
    case
        when motif is not null then motif
        when is_cancelled then 'Enedis has rectified this index in R15'
        when lacks_a_value then 'one of its dials has no value'
        when has_two_calendars then 'it gives this grid on two calendars'
    end as motif
from grids
left join int_readings using (reading)
left join copies using (reading, grille)
