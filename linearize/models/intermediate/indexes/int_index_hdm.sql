-- The indexes of HDM that are in force: the last delivery wins.
--
-- kind: keyed
-- by: pdl, date_releve
-- days: jour
-- key: pdl, date_releve, type_releve, grandeur_metier, cadran
-- not null: grandeur_metier, grandeur_physique, grille
select
    pdl, 'flux_HDM' as source, date_releve, index_day(date_releve, grandeur_physique) as jour, type_releve,
    etape_metier, 'réel' as nature, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle,
    cadran,
    valeur, unite, valeur_source, unite_source, _document_id
from int_hdm_dials
join documents using (_document_id)
where pdl is not null and date_releve is not null
qualify row_number() over (
    partition by pdl, date_releve, type_releve, grandeur_metier, cadran
    order by download_rank(finest, reach, published_at, last_landed_at) desc nulls first, last_rank desc, entry desc
) = 1
