-- One row, with the month of the newest document or reading. It changes once a month.
--
-- column believed_until: A contract that starts or ends later has a mistaken date, or one that stands for never.
with newest as (
    select
        month_of(paris_day(max(published_at))) as published,
        month_of(paris_day(max(coalesce(published_at, landed_at)))) as delivered
    from deliveries
    where family <> 'eco2mix'
)

select
    greatest(published, last_month) as newest_month,
    coalesce(last_day(delivered + 31) + 1, never()) as believed_until
from newest
cross join int_months
