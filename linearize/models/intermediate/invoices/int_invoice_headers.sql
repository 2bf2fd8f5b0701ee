-- One row per invoice that has a header: the last one delivered.
--
-- kind: step
with headers as (
    select 'flux_F15' as source, * exclude (_fault) from stg_f15_headers
    union all by name
    select 'flux_F12' as source, * exclude (_fault) from stg_f12_headers
)

-- Montant_Total_HT leaves out the taxes. Only F12's guide says so outright, and it is silent on late interest, so the
-- total with VAT decides where it can.
select
    headers.*, total_ht + coalesce(montant_contributions, 0) as with_taxes,
    if(montant_ttc - coalesce(montant_tva, 0) in (total_ht, with_taxes, with_taxes + montant_interets),
        montant_ttc - coalesce(montant_tva, 0), null) as before_vat
from headers
join documents using (_document_id)
qualify row_number() over (partition by num_facture, source order by last_rank desc) = 1
