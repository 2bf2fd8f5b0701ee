-- One row per C15 event. Enedis re-sends old events with the contract's present state, so an event counts only in
-- the first document that gives it. One at the same instant for another case, or another contract, is another event.
--
-- kind: keyed
-- by: pdl
with published as (
    select
        _document_id, entry, pdl, date_evenement, coalesce(evenement_declencheur, type_evenement) as event, id_affaire,
        ref_situation_contractuelle as contract, num_sequence, is_injection, first_rank, published_at
    from stg_c15
    join documents using (_document_id)
    where as_pdl(pdl) is not null and date_evenement is not null
),

firsts as (
    select *
    from published as later
    where not exists (
        from published as earlier
        where earlier.pdl = later.pdl and earlier.date_evenement = later.date_evenement
            and earlier.event is not distinct from later.event and earlier.first_rank < later.first_rank
            and coalesce(earlier.id_affaire = later.id_affaire, earlier.contract = later.contract, true)
    )
    qualify row_number() over (
        partition by pdl, date_evenement, event, id_affaire, contract, _document_id order by entry
    ) = 1
),

-- Num_Sequence 0 voids a contract, unless it is entered again afterwards.
cancelled as (
    select pdl, contract, true as is_cancelled
    from (
        select pdl, contract, first_rank, entry, num_sequence = 0 as cancels from published where not is_injection
        and num_sequence = 0
        union all
        select pdl, contract, first_rank, entry, false from firsts where is_entry(event) and num_sequence > 0
    )
    group by pdl, contract
    having arg_max(cancels, (first_rank, entry))
)

select stg_c15.* exclude (_fault), event, published_at, is_cancelled is true as is_cancelled
from stg_c15
join firsts using (_document_id, entry)
left join cancelled on cancelled.pdl = firsts.pdl and cancelled.contract = firsts.contract
