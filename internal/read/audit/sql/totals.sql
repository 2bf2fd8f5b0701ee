select
    (select count(distinct name) from archives where status = 'unknown'),
    exists (select 1 from models)
