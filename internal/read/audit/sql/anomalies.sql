-- One row per type of anomaly from $1 on, with its latest example. One that has
-- no day counts from when its document landed.
select type, count(*), count(distinct pdl),
    first(concat_ws(', ', pdl, jour, detail) order by jour desc nulls last, pdl, detail),
    max(coalesce(jour, landed_at)) as latest
from flux_enedis.anomalies
left join documents using (_document_id)
where (coalesce(jour, landed_at) < $1::timestamptz) is not true
group by type
order by type
