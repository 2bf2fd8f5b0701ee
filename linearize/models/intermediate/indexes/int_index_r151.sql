-- The readings of R151 that are in force: for each meter and day, the last delivery's that has indexes.
--
-- kind: keyed
-- by: pdl, date_releve
-- days: jour
-- key: pdl, date_releve
-- require: has_each_dial_once(dials)
with sent as not materialized (
    select * from stg_r151 where as_pdl(pdl) is not null and date_releve is not null
),

-- Few days come twice, so only theirs are ranked.
replaced as (
    select _document_id, entry, reading
    from sent
    semi join (select pdl, date_releve from sent group by all having count(*) > 1) using (pdl, date_releve)
    join documents using (_document_id)
    qualify row_number() over (
        partition by pdl, date_releve order by len(dials) = 0, last_rank desc, entry desc, reading desc
    ) > 1
)

select
    pdl, date_releve, jour + 1 as jour, 'CONS' as grandeur_metier, 'EA' as grandeur_physique,
    base_unit(unite_source) as unite, unite_source, is_flagged(dials) as is_flagged, _document_id,
    case
        when has_each_dial_once(dials) then dials
        else list_filter(dials, lambda d, i: list_position(dial_keys(dials), dial_keys([d])[1]) = i)
    end as dials
from sent
anti join replaced using (_document_id, entry, reading)
where len(dials) > 0
