-- Each closed month that still has contracts left open.
select
    null, format('{}: {} contract(s) left open, and not ready yet', strftime(mois, '%Y-%m'), count(*)),
    format('`flux month {}` says why', strftime(mois, '%Y-%m')), max(date_cloture)
from flux_staging.int_unsettled
where not is_closed and not is_due
group by mois
order by mois
