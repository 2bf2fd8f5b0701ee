-- One row per contract of a closed month that is still to bill, or is in doubt.
--
-- kind: keyed
-- by: pdl, mois
-- key: pdl, mois, contrat
-- column is_due: The next closing of its month would take it.
select
    pdl, mois, contrat, ref_situation_contractuelle, is_closed, coalesce(date_cloture, last_closed_at) as date_cloture,
    is_changed and len(open_doubts) = 0 as is_due, open_doubts, ecart_total_wh
from int_contract_months
join int_closed_months on closed_month = mois
where is_changed or len(open_doubts) > 0
