-- One row per type of anomaly from $1 on, with its latest example.
select type, count(*), count(distinct pdl),
    first(concat_ws(', ', pdl, jour, detail) order by jour desc nulls last, pdl, detail),
    max(jour)::timestamptz
from flux_enedis.anomalies
where jour is null or jour >= $1::timestamptz
group by type
order by type
