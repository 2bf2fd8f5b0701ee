-- One row per bound or daytime at which a meter or its calendar changes: a source
-- has readings before and after that differ. Only the preferred source is kept.
--
-- kind: view
-- by: pdl
with sources as (
    select
        pdl, quarter, min(preference) as preference,
        list(reading order by date_releve, cote desc, lecture) as readings
    from stg_conso_readings as reading
    where cote is not null
    group by pdl, quarter, source
    having bool_or(motif_releve = 'CMAT') or min(cote) <> max(cote) and count(distinct hash(state.meter, on_grid(state, best_grid))) > 1
)

select pdl, quarter, arg_min(readings, preference) as readings
from sources
group by pdl, quarter
