-- The indexes of R171 that are in force: the last delivery wins.
--
-- kind: view
-- by: pdl
select
    pdl, 'flux_R171' as source, date_releve, 'réel' as nature, grandeur_metier, grandeur_physique, grille, classe_temporelle,
    valeur_source, unite_source, _document_id
from stg_r171
join documents using (_document_id)
where pdl is not null and date_releve is not null
qualify row_number() over (
    partition by pdl, date_releve, grandeur_metier, grandeur_physique, grille, classe_temporelle
    order by last_rank desc, entry desc, place desc
) = 1
