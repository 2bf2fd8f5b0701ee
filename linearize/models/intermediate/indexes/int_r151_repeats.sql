-- The reading in force on the few days for which R151 has several, or gives a dial twice: the last
-- delivery's that has indexes.
--
-- kind: keyed
-- by: pdl, date_releve
-- days: jour
-- key: pdl, date_releve
-- require: list_unique(dial_keys(dials)) = len(dials)
with repeated as (
    select pdl, date_releve from stg_r151 where is_placed group by all having count(*) > 1 or bool_or(has_twins)
),

latest as (
    select stg_r151.* replace (
        list_filter(dials, lambda d, i: list_position(dial_keys(dials), dial_keys([d])[1]) = i) as dials
    )
    from stg_r151
    semi join repeated using (pdl, date_releve)
    join documents using (_document_id)
    qualify row_number() over (
        partition by pdl, date_releve
            order by len(stg_r151.dials) > 0 is true desc, last_rank desc, entry desc, reading desc
    ) = 1
)

select
    pdl, date_releve, jour, grandeur_metier, grandeur_physique, unite, unite_source, dials, dial_set(dials) as dial_set,
    is_flagged(dials) as is_flagged, _document_id
from latest
