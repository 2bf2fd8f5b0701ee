-- One row per invoice line in force. Lines are never compared with each other,
-- since an invoice may bill the same thing twice. What a later delivery replaces
-- is a numbered member of the invoice (_FL_00001_00002), or else a valuation,
-- for an invoice that comes back cut in another way or renamed.
--
-- kind: step
with details as not materialized (
    select 'flux_F15' as source, * replace (vat_treatment(taux_tva_applicable, type_tva) as taux_tva_applicable)
    from stg_f15
    union all by name
    select 'flux_F12' as source, * replace (pdl_billed as pdl) from stg_f12
),

valuations as (
    select
        num_facture, source, date_facture, num_valorisation, pdl, _document_id, last_rank,
        nullif(regexp_extract(upper(file_name), '_FL_\d+_\d+'), '') as member,
        case when member is null then _document_id else source_zip end as delivery
    from (select distinct num_facture, source, date_facture, num_valorisation, pdl, _document_id from details)
    join documents using (_document_id)
),

latest_members as (
    select *
    from valuations
    qualify num_facture is null
        or last_rank = max(last_rank)
            over (partition by num_facture, source, date_facture, coalesce(member, _document_id))
),

latest_valuations as (
    select *
    from latest_members
    qualify num_facture is null
        or delivery = arg_max(delivery, last_rank) over (partition by num_facture, source, num_valorisation, pdl)
)

select details.* exclude (_fault), member
from details
join latest_valuations as latest
    on details._document_id = latest._document_id
    and details.num_valorisation is not distinct from latest.num_valorisation
    and details.pdl is not distinct from latest.pdl
union all by name
select *
from (
    select
        source, num_facture, date_facture, _document_id,
        unnest(charges, max_depth := 2), generate_subscripts(charges, 1) as line
    from int_invoice_headers
)
-- The header's CSPE is a line only if the details, which it otherwise adds up, have none.
where id_ev is distinct from 'CSPE'
    or num_facture not in (select num_facture from stg_f12 where nature_ev = 'CSPE' and num_facture is not null)
