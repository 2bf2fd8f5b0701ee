-- One row per name of a user's file of rates or corrections, with the content that landed last under it.
--
-- kind: step
select arg_max(document_id, change) as _document_id, member, max(change) as rank
from deliveries
where family in user_families()
group by member
