-- One row per reading, grid and dial that counts: which dial is this, and of which class?
--
-- kind: step
with listed as (
    select reading, dial_set, generate_subscripts(dials, 1) as place, unnest(dials) as dial from int_readings_sent
)

select
    reading, grille, id_calendrier, rang, classe,
    dial.valeur::bigint as index_wh,
    coalesce(dial.vraisemblance > 0, false) as is_flagged
from listed
join int_dial_names using (dial_set, place)
