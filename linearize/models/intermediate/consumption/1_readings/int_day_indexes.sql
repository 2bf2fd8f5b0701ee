-- One row per reading of int_choices, grid and class, with its index. The dials of one class add up.
--
-- kind: series
-- by: pdl
-- days: jour
-- batch: 100000
-- column role: midnight, daytime, avant or apres; NULL for a reading that is left out.
-- column motif: Why it is left out.
-- column last_cmat: The day of the last change of meter, up to this one.
with classes as (
    select
        reading, grille, role, motif, classe,
        max(id_calendrier) as id_calendrier,
        min(rang) as rang,
        count(*)::utinyint as dials,
        sum(index_wh)::bigint as index_wh,
        bool_or(is_flagged) as is_flagged
    from int_dials
    join int_choices using (reading, grille)
    group by reading, grille, role, motif, classe
)

select
    readings.pdl, grandeur, grille, readings.jour, date_releve,
    role,
    classes.motif,
    id_calendrier, classe, rang, dials, index_wh, is_flagged,
    source_rank, nature, in_kwh, is_daily, is_rectified, at_midnight,
    cote is not null as is_event,
    meter, coefficient, rollover_wh,
    changes.jour as last_cmat,
    document
from classes
left join int_readings as readings using (reading)
left join int_meter_changes as changes
    on changes.pdl = readings.pdl and readings.jour >= changes.jour and readings.jour < changes.until
order by readings.jour -- so that a night reads the last days without the others
