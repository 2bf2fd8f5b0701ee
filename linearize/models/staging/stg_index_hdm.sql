-- The indexes of HDM that are in force: the last delivery wins.
--
-- kind: view
-- by: pdl
select
    pdl, 'flux_HDM' as source, date_releve, type_releve, etape_metier, 'réel' as nature, grandeur_metier, grandeur_physique,
    grille, id_calendrier, classe_temporelle, cadran, valeur, unite, valeur_source, unite_source, _document_id
from stg_hdm_index
join documents using (_document_id)
where pdl is not null and date_releve is not null
qualify row_number() over (partition by pdl, date_releve, type_releve, grandeur_metier, cadran order by last_rank desc, entry desc) = 1
