-- Each month with something to bill that has no closing, between two that have.
select
    null, format('{} has not been closed, though months before and after it have', strftime(mois, '%Y-%m')),
    format('`flux month {} --close`', strftime(mois, '%Y-%m')), (last_day(mois) + 1)::timestamptz
from flux_staging.int_billed
anti join flux_staging.int_closed_months on closed_month = mois
where motif is null and mois > (select min(closed_month) from flux_staging.int_closed_months)
    and mois < (select max(closed_month) from flux_staging.int_closed_months)
group by mois
order by mois
