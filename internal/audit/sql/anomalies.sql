-- One row per type of anomaly from $1 on, with its latest example.
select type, count(*), count(distinct pdl),
    first(concat_ws(', ', pdl, date::date, detail) order by date desc nulls last, pdl, detail),
    max(date)::timestamptz
from flux_enedis.anomalies
where date is null or date >= $1::timestamptz
group by type
order by type
