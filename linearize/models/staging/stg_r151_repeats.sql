-- The winner of each day that R151 gave more than once for a meter: the last
-- delivery that has indexes. Settling these few here spares every query a sort
-- of the whole history.
--
-- kind: keyed
-- by: pdl, date_releve
with repeated as (
    select pdl, date_releve
    from stg_r151
    group by pdl, date_releve
    having count(*) > 1
)

select pdl, date_releve, _document_id, entry, reading
from stg_r151
semi join repeated using (pdl, date_releve)
join documents using (_document_id)
qualify row_number() over (
    partition by pdl, date_releve
    order by cadrans is null, last_rank desc, entry desc, reading desc
) = 1
