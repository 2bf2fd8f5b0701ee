-- One row per C15 event. Enedis re-sends old events with the contract's present
-- state, so only the first document that gives an event counts. In that
-- document, two cases may each cause the same event at the same instant.
--
-- kind: keyed
-- by: pdl
with published as (
    select _document_id, entry, pdl, date_evenement, id_affaire, first_rank, coalesce(evenement_declencheur, type_evenement) as event
    from stg_c15
    join documents using (_document_id)
    where pdl is not null and date_evenement is not null
),

firsts as (
    select _document_id, entry
    from published
    qualify first_rank = min(first_rank) over (partition by pdl, date_evenement, event)
        and row_number() over (partition by pdl, date_evenement, event, id_affaire order by first_rank, entry) = 1
)

select * exclude (_fault) from stg_c15 semi join firsts using (_document_id, entry)
