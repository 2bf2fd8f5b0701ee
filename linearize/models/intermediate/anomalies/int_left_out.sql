-- One row per measure and grid that is left out for a cause.
--
-- kind: series
-- by: pdl
-- days: first_day, jour
-- batch: 1000000
-- column donnee: index, énergie, courbe or puissance.
with spanned_days as (
    select distinct pdl, grandeur, grille, each_day(jour_debut + 1, jour_fin) as jour
    from int_steps
    where jour_fin - jour_debut > 1
),

-- int_bounds passes over a day's only reading for one reason.
passed_over as (
    select *, 'it has other dials than the readings before and after it' as cause
    from int_day_indexes
    semi join spanned_days using (pdl, grandeur, grille, jour)
    where role is not null
),

dated as (
    select pdl, 'courbe' as donnee, jour, source, _document_id from int_curve_days
    union all
    select pdl, 'puissance', jour, source, _document_id from puissances_max
),

left_out as (
    select pdl, 'index' as donnee, jour, date_releve, source_rank, grille, motif, document
    from int_day_indexes
    where motif is not null
    union
    select pdl, 'index', jour, date_releve, source_rank, grille, cause, document from passed_over
    union
    select
        pdl, if(is_curve, 'courbe', 'énergie'), jour_fin, if(jour = jour_fin, fin, debut), source_rank, grille,
        motif, document
    from int_energies_read
    where motif is not null
    union
    select pdl, donnee, jour, midnight(jour), rank, as_grid('totalisateur'), misdated(), document_number(_document_id)
    from dated
    join int_sources using (source)
    join documents using (_document_id)
    where is_misdated(jour, published_at, landed_at)
)

select pdl, donnee, jour - 1 as first_day, jour, date_releve, source, grille, motif, document
from left_out
join int_sources on rank = source_rank
