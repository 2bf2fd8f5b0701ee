-- One row per name of a user's file of prices, with the content that landed last under it.
--
-- kind: step
select arg_max(document_id, change) as _document_id, member, max(change) as rank
from deliveries
where family = 'turpe'
group by member
