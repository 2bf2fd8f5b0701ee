-- One row per index value of an R64 in JSON.
--
-- kind: view
-- by: pdl, date_releve
with packed as not materialized (select * from stg_r64_packed)

select * from r64_unpacked('packed')
