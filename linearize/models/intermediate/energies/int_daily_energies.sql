-- The daily energies of R65, the portal and Data Connect that are in force: the last
-- delivery's and, within it, the corrected one rather than the raw.
--
-- kind: step
with days as (
    select 'flux_R65' as source, * from stg_r65
    union all by name
    select * from int_customer_points where is_energy(grandeur_physique)
)

select
    pdl, source, debut, fin, grandeur_metier, grandeur_physique, 'totalisateur' as grille,
    case when etape_metier in ('BEST', 'CORR') then 'corrigé' else 'réel' end as nature,
    valeur_source, unite_source, _document_id
from days
join documents using (_document_id)
where sent and pdl is not null and fin is not null
qualify row_number() over (
    partition by pdl, source, debut, grandeur_metier, grandeur_physique
    order by
        download_rank(finest, reach, published_at, last_landed_at) desc nulls first, last_rank desc,
        nature = 'corrigé' desc, entry desc, point desc, valeur desc
) = 1
