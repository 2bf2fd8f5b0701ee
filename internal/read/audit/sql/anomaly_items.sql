-- Each anomaly, with the id of the finding under which it was acknowledged. One that has no
-- day counts from when its document landed.
with items as (
    select type, pdl, jour, detail, landed_at, coalesce(jour, landed_at) as day,
        md5(concat_ws('/', type, pdl, jour, detail)) as item
    from flux_enedis.anomalies
    left join documents using (_document_id)
)
select * from items left join (select item, min(id) as id from acknowledgements group by item) using (item)
