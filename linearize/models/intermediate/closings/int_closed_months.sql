-- One row per month that has a closing which is not cancelled.
--
-- key: closed_month
select mois as closed_month, max(date_cloture) as last_closed_at
from closings
where date_annulation is null
group by mois
