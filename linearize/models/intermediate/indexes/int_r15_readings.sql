-- The readings of R15 that are in force.
--
-- An ANNULE repeats the reading that it cancels, so it is matched by its id or
-- its values. It spares a RECTIFICATIF published with it or after it, even in
-- another member of the archive. An INITIAL never comes back by being sent again.
--
-- kind: keyed
-- by: pdl, fin
with published as (
    select
        _document_id, entry, reading, pdl, fin, date_releve_precedent, id_releve, hash(dials) as indexes,
        list_max([d.sens_mesure for d in dials]) as direction,
        upper(statut_releve) is not distinct from 'ANNULE' as cancels,
        upper(statut_releve) is not distinct from 'RECTIFICATIF' as corrects,
        coalesce(published_at, '-infinity') as published_at, last_rank
    from stg_r15
    join documents using (_document_id)
    where as_pdl(pdl) is not null and fin is not null
),

cancellations as (
    select *, greatest(
        max(published_at) filter (cancels) over (partition by pdl, fin, id_releve),
        max(published_at) filter (cancels) over (partition by pdl, fin, indexes)
    ) as cancelled_at
    from published
),

last_versions as (
    select *
    from cancellations
    where not cancels and (cancelled_at is null or corrects and published_at >= cancelled_at)
    qualify row_number() over (
        partition by pdl, fin, id_releve order by corrects desc, last_rank desc, entry desc, reading desc
    ) = 1
),

-- A correction may bear a new id. Readings of one instant that close different periods, such as
-- a departure and an arrival, all stay, as do those of consumption and of injection.
winners as (
    select *
    from last_versions
    qualify rank() over (
        partition by pdl, fin, date_releve_precedent, direction order by corrects desc, last_rank desc
    ) = 1
)

select
    pdl, date_releve_precedent as debut, fin, id_releve, motif_releve, motif_rectif, nature_index, nature_consommation,
    id_calendrier_distributeur,
    coalesce(id_calendrier_fournisseur, id_structure_horosaisonniere) as id_calendrier_fournisseur,
    upper(statut_releve) is not distinct from 'RECTIFICATIF' as is_rectified,
    r15_side(upper(motif_releve), date_releve_precedent) as cote_deduit,
    dials, _document_id, entry, reading
from stg_r15
semi join winners using (_document_id, entry, reading)
