-- One row per type of anomaly from $1 on, and per acknowledgement, with its latest example and
-- the item that came first.
select type, count(*), count(distinct pdl),
    first(concat_ws(', ', pdl, jour, detail) order by jour desc nulls last, pdl, detail),
    max(day), coalesce(id, ''), first(item order by coalesce(landed_at, day), day, item)
from anomaly_items
where (day < $1::timestamptz) is not true
group by type, id
order by type, id nulls first
