-- The values of R17 that are in force. A reading has no id, so it is known by its period and, if all
-- those of the period name one, its metering installation. An ANNULE cancels what was published
-- before it, and an INITIAL published with it.
--
-- kind: keyed
-- by: pdl, fin
with published as (
    select
        stg_r17.* exclude (_fault), statut is not distinct from 'RECTIFICATIF' as corrects,
        coalesce(published_at, '-infinity') as published_at, last_rank,
        case when bool_and(num_compteur is not null) over (partition by pdl, debut, fin) then num_compteur end
            as installation
    from stg_r17
    join documents using (_document_id)
    where as_pdl(pdl) is not null and debut is not null and fin is not null
),

cancellations as (
    select *, max(published_at) filter (statut = 'ANNULE') over (partition by pdl, debut, fin, installation)
        as cancelled_at
    from published
)

select * exclude (corrects, published_at, last_rank, cancelled_at, installation)
from cancellations
where statut is distinct from 'ANNULE' and role is not null
    and (cancelled_at is null or published_at > cancelled_at or corrects and published_at = cancelled_at)
qualify rank() over (partition by pdl, debut, fin, installation order by corrects desc, last_rank desc, entry desc) = 1
    and rank() over (partition by pdl, debut, fin, _document_id, entry, num_compteur order by reading desc) = 1
