-- Which readings of R15 are in force.
--
-- An ANNULE repeats the reading that it cancels, so it is matched by its id or
-- its values. It spares a RECTIFICATIF published with it or after it, even in
-- another member of the archive. An INITIAL never comes back by being sent again.
--
-- kind: keyed
-- by: pdl, date_releve
with published as (
    select
        _document_id, entry, reading, pdl, date_releve, date_releve_precedent, id_releve,
        hash(distributeur, fournisseur) as dials,
        upper(statut_releve) is not distinct from 'ANNULE' as cancels,
        upper(statut_releve) is not distinct from 'RECTIFICATIF' as corrects,
        coalesce(published_at, '-infinity') as published_at,
        last_rank
    from stg_r15
    join documents using (_document_id)
    where pdl is not null and date_releve is not null
),

cancellations as (
    select *, greatest(
        max(published_at) filter (cancels) over (partition by pdl, date_releve, id_releve),
        max(published_at) filter (cancels) over (partition by pdl, date_releve, dials)
    ) as cancelled_at
    from published
),

last_versions as (
    select *
    from cancellations
    where not cancels and (cancelled_at is null or corrects and published_at >= cancelled_at)
    qualify row_number() over (
        partition by pdl, date_releve, id_releve order by corrects desc, last_rank desc, entry desc, reading desc
    ) = 1
)

-- A correction may bear a new id. Readings of one instant that close different
-- periods, such as a departure and an arrival, all stay.
select pdl, date_releve, _document_id, entry, reading
from last_versions
qualify rank() over (partition by pdl, date_releve, date_releve_precedent order by corrects desc, last_rank desc) = 1
