-- One row per invoice that has a header: the last one delivered.
--
-- kind: view
-- by: num_facture
with headers as (
    select 'flux_F15' as source, * exclude (_fault) from stg_f15_headers
    union all by name
    select 'flux_F12' as source, * exclude (_fault) from stg_f12_headers
)

select headers.*
from headers
join documents using (_document_id)
qualify row_number() over (partition by num_facture, source order by last_rank desc) = 1
