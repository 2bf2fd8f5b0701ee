select
    (select count(distinct name) from flux_private.archives where status = 'unknown'),
    exists (select 1 from flux_private.models)
