-- The quantities of R17 that are in force. A meter's installations are added
-- up, except for the power reached, which is their greatest.
--
-- kind: view
-- by: pdl
with summed as (
    select
        pdl, debut, fin, grandeur_physique, grille, classe_temporelle,
        max(id_calendrier_fournisseur) filter (grille = 'fournisseur') as id_calendrier,
        reading_nature(min(nature_mesure)) as nature,
        case when count(valeur_source) = count(*) and min(unite_source) = max(unite_source) then
            try_cast(if(grandeur_physique = 'PA', max(valeur_source), sum(valeur_source)) as decimal(18, 3))
        end as valeur_source,
        max(unite_source) as unite_source,
        max(_document_id) as _document_id
    from stg_r17_in_force
    where role = 'energie'
    group by pdl, debut, fin, grandeur_physique, grille, classe_temporelle
)

select
    *, 'flux_R17' as source, 'CONS' as grandeur_metier,
    index_value(valeur_source, unite_source) as valeur, base_unit(unite_source) as unite
from summed
