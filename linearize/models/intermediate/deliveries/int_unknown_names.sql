-- One row per landed member of an archive whose name fits no known form, so
-- that its place in a sequence is unknown. Flux with no sequence are left out.
--
-- kind: step
select distinct flux_type as flux, archive, member, published_at
from deliveries
where archive in (select name from archives where not name_known)
    and flux_type not in ('R63', 'R64', 'R65', 'R66', 'R67', 'C68', 'HDM', 'ECO2MIX', 'PORTAIL', 'DATACONNECT', 'TURPE')
