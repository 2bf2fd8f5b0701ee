-- One row per change of meter in C15, with the day of the next.
--
-- kind: keyed
-- by: pdl
-- days: jour, until
-- key: pdl, jour
select pdl, jour, lead(jour, 1, never()) over (partition by pdl order by jour) as until
from (select distinct pdl, paris_day(date_evenement) as jour from int_c15_events where event = 'CMAT')
