-- One row per meter.
--
-- kind: keyed
-- by: pdl
-- key: pdl
select pdl, count(*) as releves from releves group by pdl
